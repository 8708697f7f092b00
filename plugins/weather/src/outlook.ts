import type { StewardHost } from 'steward-host/plugin';
import { type Day, type Forecast, forecastAt, type Hour, hoursAhead, type Position } from './forecast.js';
import { readSettings } from './settings.js';
import { Wording } from './wording.js';

/** A forecast from now on, and the way to put it to the owner. */
export interface Outlook {
  forecast: Forecast;
  /** From today. */
  days: Day[];
  hoursAhead: (count: number) => Hour[];
  say: Wording;
}

export async function outlookAt(
  host: StewardHost,
  position: Position,
  timeFormat?: '12h' | '24h' | null,
): Promise<Outlook> {
  const [forecast, { units }, formats, language] = await Promise.all([
    forecastAt(host, position),
    readSettings(host),
    host.owner.formats(),
    host.owner.language(),
  ]);
  const now = host.clock.now();
  const say = new Wording({ units, time: timeFormat ?? formats.time, language, zone: forecast.zone, now });
  return {
    forecast,
    days: forecast.days.filter(({ date }) => date >= say.dateOf(now)),
    hoursAhead: (count) => hoursAhead(forecast, now, count),
    say,
  };
}
