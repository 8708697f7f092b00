import { describe, expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import { afterContacts, AT_REST, drifted, each, EMOTIONS, MAX_NUDGE, nudged } from './emotions.js';
import { readingOf } from './reading.js';

const SEEDED = { seed: 7, numRuns: 200 };

const within = (min: number, max: number) =>
  fc
    .array(fc.double({ min, max, noNaN: true }), { minLength: EMOTIONS.length, maxLength: EMOTIONS.length })
    .map((levels) => each((emotion) => levels[EMOTIONS.indexOf(emotion)]));
const points = within(0, 1).map((emotions) => ({ at: new Date(0), emotions }));
const times = fc
  .array(fc.integer({ min: 1, max: 20_000 }), { minLength: 2, maxLength: 30 })
  .map((minutes) => minutes.toSorted((a, b) => a - b).map((minute) => new Date(minute * 60_000)));

describe('emotions', () => {
  it('drift to the same place however often they are looked at', async () => {
    const property = fc.property(points, times, (start, stops) => {
      const inSteps = stops.reduce((point, at) => drifted(point, at), start).emotions;
      const atOnce = drifted(start, stops.at(-1)).emotions;
      for (const emotion of EMOTIONS) expect(inSteps[emotion]).toBeCloseTo(atOnce[emotion], 9);
    });
    await fc.assert(property, SEEDED);
  });

  it('only approach their rest, and are there after a year', async () => {
    const property = fc.property(points, times, (start, [at]) => {
      const { emotions } = drifted(start, at);
      for (const emotion of EMOTIONS) {
        const [low, high] = [start.emotions[emotion], AT_REST[emotion]].toSorted((a, b) => a - b);
        expect(emotions[emotion]).toBeGreaterThanOrEqual(low! - 1e-12);
        expect(emotions[emotion]).toBeLessThanOrEqual(high! + 1e-12);
      }
      expect(readingOf(drifted(start, new Date('1971-01-01')).emotions)).toEqual(readingOf(AT_REST));
    });
    await fc.assert(property, SEEDED);
  });

  it('stand still when the clock is set back', () => {
    const start = { at: new Date(1e9), emotions: each(() => 1) };
    expect(drifted(start, new Date(0))).toEqual(start);
  });

  it('move no further than one nudge may', async () => {
    const property = fc.property(within(0, 1), within(-5, 5), (before, changes) => {
      const after = nudged(before, changes);
      for (const emotion of EMOTIONS) {
        expect(Math.abs(after[emotion] - before[emotion])).toBeLessThanOrEqual(MAX_NUDGE + 1e-12);
      }
    });
    await fc.assert(property, SEEDED);
  });

  it('give numbers from 0 to 1, whatever happens', async () => {
    const property = fc.property(points, times, within(-5, 5), (start, contacts, changes) => {
      const last = afterContacts(start, contacts).at(-1)!;
      const { mood: _mood, emotions, needs, ...others } = readingOf(nudged(last.emotions, changes));
      const numbers = [emotions, needs, others].flatMap((group) => Object.values<number>(group));
      expect(numbers.filter((number) => !(number >= 0 && number <= 1))).toEqual([]);
    });
    await fc.assert(property, SEEDED);
  });
});
