import type { Hour } from './forecast.js';
import type { Wording } from './wording.js';

const GALE_KMH = 75;
const DOWNPOUR_MM = 50;
const DEEP_SNOW_CM = 15;
const HEAT_C = 38;
const COLD_C = -20;
const HAIL_CODES = [96, 99];
const ICE_CODES = [56, 57, 66, 67];

export interface Hazard {
  kind: string;
  /** Such as `Gusts of 90 km/h`. */
  what: string;
  /** The first hour in which it shows. */
  from: Date;
}

type Measure = 'temperature' | 'gusts' | 'rain' | 'snow';

/** What is severe in the hours given. These are rules of thumb, and no weather service's warnings. */
export function hazardsIn(hours: Hour[], say: Wording): Hazard[] {
  const all = (measure: Measure): number[] => hours.flatMap((hour) => hour[measure] ?? []);
  const total = (measure: Measure): number => all(measure).reduce((sum, amount) => sum + amount, 0);
  const [rain, snow] = [total('rain'), total('snow')];

  const rules: [kind: string, what: string, holds: (hour: Hour) => boolean][] = [
    ['wind', `Gusts of ${say.wind(Math.max(...all('gusts')))}`, ({ gusts }) => (gusts ?? 0) >= GALE_KMH],
    ['hail', 'Thunder and hail', ({ code }) => HAIL_CODES.includes(code ?? 0)],
    ['ice', 'Freezing rain', ({ code }) => ICE_CODES.includes(code ?? 0)],
    [
      'rain',
      `${say.depth(rain, 'mm')} of rain`,
      (hour) => rain >= DOWNPOUR_MM && Boolean(hour.rain) && !hour.snow,
    ],
    ['snow', `${say.depth(snow * 10, 'cm')} of snow`, (hour) => snow >= DEEP_SNOW_CM && Boolean(hour.snow)],
    [
      'heat',
      `Heat of ${say.degrees(Math.max(...all('temperature')))}`,
      ({ temperature }) => (temperature ?? 0) >= HEAT_C,
    ],
    [
      'cold',
      `Cold of ${say.degrees(Math.min(...all('temperature')))}`,
      ({ temperature }) => (temperature ?? 0) <= COLD_C,
    ],
  ];
  return rules.flatMap(([kind, what, holds]) => {
    const first = hours.find(holds);
    return first ? [{ kind, what, from: first.at }] : [];
  });
}

export function inWords({ what, from }: Hazard, say: Wording): string {
  const day = say.day(say.dateOf(from), 'long');
  return `${what}, from ${say.hour(from)} ${day === 'Today' ? 'today' : `on ${day}`}`;
}
