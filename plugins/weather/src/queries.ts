import { defineQuery, type StewardHost } from 'steward-host/plugin';
import { z } from 'zod';
import { hazardsIn, inWords } from './hazards.js';
import { type Outlook, outlookAt } from './outlook.js';
import { placeNamed, placesOf, townsOf } from './places.js';
import { dayRow, hourRow } from './rows.js';
import { readSettings } from './settings.js';
import { skyOf } from './sky.js';

const ofPlace = z.object({ place: z.string().max(120).optional() });

/** A link can name a place that has since been removed. The first then stands in, as it does in the switch. */
async function outlookOf(host: StewardHost, id: string | undefined): Promise<Outlook & { label: string }> {
  const place =
    (await placesOf(host)).find((known) => known.id === id) ?? (await placeNamed(host, undefined));
  return { ...(await outlookAt(host, place)), label: place.label };
}

const places = defineQuery({
  name: 'places',
  params: z.object({}),
  async produce(_params, { steward }) {
    const all = await placesOf(steward);
    return {
      hasPlaces: all.length > 0,
      places: all.map(({ id, label }) => ({ id, label })),
      towns: await townsOf(steward),
    };
  },
});

const now = defineQuery({
  name: 'now',
  params: ofPlace,
  async produce({ place }, { steward }) {
    const { label, forecast, days, hoursAhead, say } = await outlookOf(steward, place);
    const { words, icon } = skyOf(forecast.now);
    const [today] = days;
    return {
      icon,
      degrees: say.degrees(forecast.now.temperature),
      headline: `${label}: ${words.toLowerCase()}`,
      feelsLike: say.degrees(forecast.now.feelsLike),
      range: today && say.range(today),
      wind: say.wind(forecast.now.wind),
      humidity: say.percent(forecast.now.humidity),
      sunrise: say.time(today?.sunrise ?? null),
      sunset: say.time(today?.sunset ?? null),
      hazards: hazardsIn(hoursAhead(24), say).map((hazard) => ({
        kind: hazard.kind,
        text: `${inWords(hazard, say)}.`,
      })),
    };
  },
});

const week = defineQuery({
  name: 'week',
  params: ofPlace,
  async produce({ place }, { steward }) {
    const { days, say } = await outlookOf(steward, place);
    return { days: days.map((day) => dayRow(day, say)) };
  },
});

const hours = defineQuery({
  name: 'hours',
  params: ofPlace.extend({ day: z.iso.date().optional() }),
  /** Today is the next 24 hours, since those that have passed are no forecast. */
  async produce({ place, day }, { steward }) {
    const { forecast, days, hoursAhead, say } = await outlookOf(steward, place);
    const isLater = days.slice(1).some(({ date }) => date === day);
    const chosen = isLater ? forecast.hours.filter(({ at }) => say.dateOf(at) === day) : hoursAhead(24);
    return { hours: chosen.map((hour) => hourRow(hour, say)) };
  },
});

const settings = defineQuery({
  name: 'settings',
  params: z.object({}),
  produce: (_params, { steward }) => readSettings(steward),
});

export const queries = [places, now, week, hours, settings];
