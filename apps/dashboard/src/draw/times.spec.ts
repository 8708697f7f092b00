import { expect, it } from '@jest/globals';
import { asSeries, isDay, readInstant } from './times';

it.each([
  ['2027-03-01', '2027-03-01T05:00Z'],
  ['2027-03-01T00:00:00.000Z', '2027-03-01T05:00Z'],
  ['2027-03-01T09:00', '2027-03-01T14:00Z'],
  ['2027-03-14T04:00:30', '2027-03-14T08:00:30Z'],
  ['2027-03-01T09:00+01:00', '2027-03-01T08:00Z'],
])('reads %s in New York as %s', (text, instant) => {
  expect(readInstant(text, 'America/New_York')).toBe(Date.parse(instant));
});

it('takes midnight in UTC for a day, except among other times', () => {
  const midnight = '2027-03-01T00:00:00.000Z';
  const daysIn = (xs: string[]): boolean[] => asSeries(xs).map((x) => isDay(String(x)));
  expect(daysIn([midnight, '2027-03-02'])).toEqual([true, true]);
  expect(daysIn([midnight, '2027-03-01T01:00:00.000Z'])).toEqual([false, false]);
});
