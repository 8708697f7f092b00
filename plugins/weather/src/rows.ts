import type { TileIcon } from 'steward-host/plugin';
import type { Day, Hour } from './forecast.js';
import { skyOf } from './sky.js';
import type { Wording } from './wording.js';

/* Days and hours as both a model and a screen read them, in the owner's units. */

export interface DayRow {
  date: string;
  day: string;
  icon: TileIcon;
  sky: string;
  high: number | null;
  low: number | null;
  range: string;
  rain: string;
}

export interface HourRow {
  time: string;
  icon: TileIcon;
  sky: string;
  temperature: number | null;
  degrees: string;
  rainChance: number | null;
  wind: number | null;
}

export function dayRow(day: Day, say: Wording): DayRow {
  const { icon, words } = skyOf(day);
  return {
    date: day.date,
    day: say.day(day.date),
    icon,
    sky: words,
    high: say.temperature(day.high),
    low: say.temperature(day.low),
    range: say.range(day),
    rain: day.rainChance === null ? '' : `${say.percent(day.rainChance)} rain`,
  };
}

export function hourRow(hour: Hour, say: Wording): HourRow {
  const { icon, words } = skyOf(hour);
  return {
    time: say.hour(hour.at),
    icon,
    sky: words,
    temperature: say.temperature(hour.temperature),
    degrees: say.degrees(hour.temperature),
    rainChance: hour.rainChance,
    wind: say.speed(hour.wind),
  };
}
