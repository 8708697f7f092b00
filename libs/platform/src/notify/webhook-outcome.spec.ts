import { expect, it } from '@jest/globals';
import { outcomeOfAnswer, outcomeOfFault } from './webhook-outcome.js';

const NOW = new Date('2027-01-04T12:00Z');

it.each([
  [204, 'sent'],
  [302, 'refused'],
  [403, 'refused'],
  [429, 'retry'],
  [503, 'retry'],
  [504, 'unknown'],
])('takes the status %i as %s', (status, kind) => {
  expect(outcomeOfAnswer(new Response(null, { status }), NOW).kind).toBe(kind);
});

it.each(['90', 'Mon, 04 Jan 2027 12:01:30 GMT'])('waits for Retry-After: %s', (wait) => {
  const response = new Response(null, { status: 429, headers: { 'retry-after': wait } });
  expect(outcomeOfAnswer(response, NOW)).toMatchObject({ afterMs: 90_000 });
});

it.each([
  ['ECONNREFUSED', 'retry'],
  ['ENOTFOUND', 'retry'],
  ['DEPTH_ZERO_SELF_SIGNED_CERT', 'refused'],
  ['ECONNRESET', 'unknown'],
])('takes the fault %s as %s', (code, kind) => {
  expect(outcomeOfFault(new TypeError('fetch failed', { cause: { code } })).kind).toBe(kind);
});
