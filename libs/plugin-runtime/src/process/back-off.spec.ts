import { expect, it } from '@jest/globals';
import { BackOff } from './back-off.js';

it('forgives one fault, doubles with each further one up to a minute, and forgets at a success', () => {
  const backOff = new BackOff();
  const delays = Array.from({ length: 11 }, () => {
    backOff.noteFault(1_000);
    return backOff.remainingMs(1_000);
  });
  expect(delays).toEqual([0, 250, 500, 1_000, 2_000, 4_000, 8_000, 16_000, 32_000, 60_000, 60_000]);
  expect(backOff.remainingMs(60_000)).toBe(1_000);
  backOff.noteSuccess();
  expect(backOff.remainingMs(1_000)).toBe(0);
});
