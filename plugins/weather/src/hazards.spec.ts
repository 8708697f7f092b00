import { expect, it } from '@jest/globals';
import type { Hour } from './forecast.js';
import { hazardsIn, inWords } from './hazards.js';
import { Wording } from './wording.js';

const now = new Date('2026-01-09T20:00:00Z');
const MILD = { code: 3, isDay: true, temperature: 10, rainChance: 0, rain: 0, snow: 0, wind: 10, gusts: 20 };

/** Of a day whose hours from the fifth to the fourteenth are as given. */
function warnings(weather: Partial<Hour>, units: 'metric' | 'imperial' = 'metric') {
  const say = new Wording({ units, time: '12h', language: undefined, zone: 'UTC', now });
  const hours = Array.from({ length: 24 }, (_, index) => ({
    ...MILD,
    ...(index >= 5 && index < 15 && weather),
    at: new Date(now.getTime() + index * 3_600_000),
  }));
  return hazardsIn(hours, say).map((hazard) => inWords(hazard, say).replaceAll(/\s/g, ' '));
}

it.each([
  [{ gusts: 75 }, 'Gusts of 75 km/h'],
  [{ code: 99 }, 'Thunder and hail'],
  [{ code: 66 }, 'Freezing rain'],
  [{ rain: 5 }, '50 mm of rain'],
  [{ snow: 1.5 }, '15 cm of snow'],
  [{ temperature: 38 }, 'Heat of 38°'],
  [{ temperature: -20 }, 'Cold of -20°'],
])('warns of %j', (weather, what) => {
  expect(warnings(weather)).toEqual([`${what}, from 1 AM on Saturday`]);
});

it('keeps quiet just short of each threshold, and where readings are missing', () => {
  expect(warnings({ gusts: 74, code: 95, rain: 4.9, temperature: 37.9 })).toEqual([]);
  expect(warnings({ snow: 1.4, temperature: -19.9 })).toEqual([]);
  expect(warnings({ gusts: null, code: null, rain: null, snow: null, temperature: null })).toEqual([]);
});

it("warns in the owner's units", () => {
  expect(warnings({ gusts: 100, snow: 2.54 }, 'imperial')).toEqual([
    expect.stringContaining('62 mph'),
    expect.stringContaining('10.0 in of snow'),
  ]);
});
