import { describe, expect, it } from '@jest/globals';
import { PATIENCE, waitBeforeRetry } from './patience.js';

const now = new Date('2027-02-01T09:00:00Z');
const waitAfter = (count: number, retryAfter?: string, elapsedMs = 0) =>
  waitBeforeRetry(PATIENCE, { count, retryAfter, elapsedMs, now });

describe('the wait before a retry', () => {
  it.each([
    [1, 500],
    [2, 1_000],
    [4, 4_000],
  ])('after failure %i is a little over %i ms', (count, least) => {
    expect(waitAfter(count, 'soon')).toBeGreaterThanOrEqual(least);
    expect(waitAfter(count)).toBeLessThanOrEqual(least * 1.25);
  });

  it('is what the provider asks, in seconds or as a date', () => {
    expect(waitAfter(1, '4')).toBe(4_000);
    expect(waitAfter(1, 'Mon, 01 Feb 2027 09:00:30 GMT')).toBe(30_000);
  });

  it('is bounded in attempts, in length and in total', () => {
    expect(waitAfter(5)).toBeUndefined();
    expect(waitAfter(1, '3600')).toBeUndefined();
    expect(waitAfter(2, undefined, 300_000)).toBeUndefined();
  });
});
