import { describe, expect, it } from '@jest/globals';
import type { Goal } from './goal.entity.js';
import { judge, type Reading } from './judge.js';
import { nextCheckOf } from './pace.js';
import { inUnit } from './wording.js';

const day = (count: number) => new Date(Date.UTC(2027, 0, 1 + count, 9));

/** From 1,000 down to 0 in 100 days. */
const DEBT = {
  metric: 'bank.debt',
  direction: 'down',
  baseline: 1_000,
  baselineAt: day(0),
  target: 0,
  deadline: day(100),
  cadence: 'weekly',
  milestones: [750, 500],
  passed: [] as number[],
  state: 'open',
  quietUntil: null,
  misses: 0,
  unmeasuredSince: null,
} as Goal;

/** The news of each check in turn. A null value is a check without a number. */
function newsOf(start: Goal, checks: [day: number, value: number | null, asOf?: number][]) {
  let goal = start;
  return checks.map(([count, value, asOf = count]) => {
    const reading: Reading =
      value === null ? { kind: 'unmeasured', note: 'No' } : { kind: 'measured', value, asOf: day(asOf) };
    const verdict = judge(goal, reading, day(count), 'UTC');
    goal = verdict.goal;
    return verdict.news ?? '-';
  });
}

describe('a check', () => {
  it('is off track only beyond a tenth of the way behind an even pace, in either direction', () => {
    const savings = { ...DEBT, direction: 'up' as const, baseline: -500, target: 500, milestones: [] };
    expect([900, 901].flatMap((value) => newsOf(DEBT, [[20, value]]))).toEqual(['-', 'off-track']);
    expect([-400, -401].flatMap((value) => newsOf(savings, [[20, value]]))).toEqual(['-', 'off-track']);
  });

  it('judges an old figure by its own date', () => {
    expect(newsOf(DEBT, [[50, 950, 5]])).toEqual(['-']);
  });

  it('says off track once a cadence', () => {
    expect(
      newsOf(DEBT, [
        [20, 990],
        [21, 990],
        [26, 990],
        [27, 990],
      ]),
    ).toEqual(['off-track', '-', '-', 'off-track']);
  });

  it('announces a milestone once, even if it is lost and won again', () => {
    expect(
      newsOf(DEBT, [
        [1, 750],
        [2, 800],
        [3, 740],
        [4, 400],
      ]),
    ).toEqual(['milestone', '-', '-', 'milestone']);
  });

  it('takes the first number as the baseline, and no milestone behind it as news', () => {
    expect(
      newsOf({ ...DEBT, baseline: null, baselineAt: null }, [
        [50, 700],
        [51, 690],
      ]),
    ).toEqual(['-', '-']);
  });

  it('tells of a missing number once a lapse, and never judges without one', () => {
    const news = newsOf(DEBT, [
      [50, null],
      [51, null],
      [52, null],
      [53, 900, 1],
      [54, null],
      [55, null],
    ]);
    expect(news).toEqual(['-', 'not-measured', '-', '-', '-', 'not-measured']);
  });

  it('ends the goal at its target or its deadline', () => {
    expect([newsOf(DEBT, [[100, 0]]), newsOf(DEBT, [[100, 1]]), newsOf(DEBT, [[100, null]])].flat()).toEqual([
      'reached',
      'missed',
      'missed',
    ]);
  });
});

describe('the rhythm', () => {
  it("keeps to the owner's morning across a change of the clocks, and ends at the deadline", () => {
    const next = (now: string) =>
      nextCheckOf(
        { cadence: 'weekly', deadline: new Date('2027-04-01T12:00Z') },
        new Date(now),
        'Europe/Lisbon',
      );
    expect(next('2027-03-22T09:00Z')).toEqual(new Date('2027-03-29T08:00Z'));
    expect(next('2027-03-29T08:00Z')).toEqual(new Date('2027-04-01T12:00Z'));
    expect(next('2027-04-01T12:00Z')).toBeNull();
  });
});

it.each([
  ['currency', 'EUR', '€1,234.50'],
  ['currency', null, '1,234.5'],
  ['percent', null, '1,234.5%'],
  ['minutes', null, '1,234.5 min'],
  ['kg', null, '1,234.5 kg'],
])('writes the unit %s', (unit, currency, text) => {
  expect(inUnit({ unit, currency }, 1_234.5)).toBe(text);
});
