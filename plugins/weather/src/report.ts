import type { StewardHost } from 'steward-host/plugin';
import { z } from 'zod';
import { hazardsIn, inWords } from './hazards.js';
import { outlookAt } from './outlook.js';
import { placeNamed } from './places.js';
import { type DayRow, dayRow } from './rows.js';
import { skyOf } from './sky.js';

export const placeName = z
  .string()
  .trim()
  .max(120)
  .optional()
  .describe('One of the owner\'s places, or any town as "Lyon, France". Leave it out for their home.');

export const reportRequest = z.object({ place: placeName, days: z.int().min(1).max(7).default(7) });

export interface Report {
  place: string;
  units: { temperature: string; wind: string };
  now: { sky: string; temperature: number | null; feelsLike: number | null; wind: number | null };
  days: DayRow[];
  /** Severe weather in the next 24 hours. */
  warnings: string[];
}

/** What the tool answers, and what other plugins and the morning mission read. */
export async function reportOn(host: StewardHost, request: z.infer<typeof reportRequest>): Promise<Report> {
  const place = await placeNamed(host, request.place);
  const { forecast, days, hoursAhead, say } = await outlookAt(host, place);
  const { now } = forecast;
  return {
    place: place.name,
    units: { temperature: say.temperatureUnit, wind: say.speedUnit },
    now: {
      sky: skyOf(now).words,
      temperature: say.temperature(now.temperature),
      feelsLike: say.temperature(now.feelsLike),
      wind: say.speed(now.wind),
    },
    days: days.slice(0, request.days).map((day) => dayRow(day, say)),
    warnings: hazardsIn(hoursAhead(24), say).map((hazard) => inWords(hazard, say)),
  };
}
