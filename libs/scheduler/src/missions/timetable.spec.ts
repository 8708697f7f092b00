import { describe, expect, it } from '@jest/globals';
import { slotsOwed } from './misfire.js';
import { Timetable } from './timetable.js';

const LISBON = 'Europe/Lisbon';
const iso = (instants: Date[]) => instants.map((instant) => instant.toISOString().slice(0, 16));
const upcoming = (cron: string, zone: string, from: string, count: number) =>
  iso(new Timetable(cron, zone).upcoming(new Date(from), count));

describe('a timetable', () => {
  it('runs a time that the clocks skip once, just after the gap', () => {
    expect(upcoming('20 1 * * *', LISBON, '2027-03-27T00:00Z', 3)).toEqual([
      '2027-03-27T01:20',
      '2027-03-28T01:00',
      '2027-03-29T00:20',
    ]);
  });

  it('runs a time that the clocks repeat once, from wherever in that hour it is asked', () => {
    expect(upcoming('20 1 * * *', LISBON, '2027-10-30T12:00Z', 1)).toEqual(['2027-10-31T00:20']);
    for (const from of ['00:20', '00:59', '01:00', '01:19', '01:20']) {
      expect(upcoming('20 1 * * *', LISBON, `2027-10-31T${from}Z`, 1)).toEqual(['2027-11-01T01:20']);
    }
  });

  it.each([LISBON, 'America/Santiago', 'Australia/Lord_Howe', 'America/New_York'])(
    'gives every night-time job in %s one run on each day around a change of the clocks',
    (zone) => {
      const change = Temporal.Instant.from('2027-01-01T00:00Z').toZonedDateTimeISO(zone);
      const first = change.getTimeZoneTransition('next')!;
      for (const day of [first, first.getTimeZoneTransition('next')!]) {
        const eve = day.subtract({ days: 2 }).withPlainTime('12:00');
        const expected = [1, 2, 3, 4].map((days) => eve.toPlainDate().add({ days }).toString());
        for (const cron of ['0 0 * * *', '30 0 * * *', '45 1 * * *', '0 2 * * *', '15 2 * * *']) {
          const runs = new Timetable(cron, zone).upcoming(new Date(eve.epochMilliseconds), 4);
          expect(runs.map((run) => run.toLocaleDateString('sv', { timeZone: zone }))).toEqual(expected);
        }
      }
    },
  );

  it('reads an expression as people type it', () => {
    expect(new Timetable(' 30\t7  * * MON-fri\r\n', 'UTC').expression).toBe('30 7 * * MON-fri');
    expect(upcoming('@weekly', 'UTC', '2027-01-01T00:00Z', 1)).toEqual(['2027-01-03T00:00']);
  });

  it.each([
    ['* * * * * *', 'five fields'],
    ['2027-01-01T09:00:00', 'five fields'],
    ['61 * * * *', '61'],
    ['0 0 30 2 *', 'No date matches'],
  ])('refuses %s', (cron, cause) => {
    expect(() => upcoming(cron, 'UTC', '2027-01-01T00:00Z', 1)).toThrow(cause);
  });
});

describe('what a mission owes', () => {
  const firstDue = new Date('2027-01-01T06:10Z');
  const owed = (
    misfirePolicy: Parameters<typeof slotsOwed>[0]['misfirePolicy'],
    now: string,
    cron = '10 6 * * *',
  ) => slotsOwed({ misfirePolicy, deadlineMinutes: 60 }, new Timetable(cron, 'UTC'), firstDue, new Date(now));
  const running = (slots: ReturnType<typeof slotsOwed>) => slots.filter(({ whySkipped }) => !whySkipped);

  it('is one run when nothing was missed', () => {
    expect(owed('coalesce', '2027-01-01T06:12Z')).toEqual([
      { dueAt: firstDue, whySkipped: null, coversFrom: null },
    ]);
  });

  it.each([
    ['coalesce', firstDue],
    ['latest-only', null],
    ['skip-after-deadline', null],
  ] as const)('is the latest slot alone after an outage, under %s', (policy, coversFrom) => {
    const slots = owed(policy, '2027-01-03T07:10Z');
    expect(slots).toHaveLength(3);
    expect(running(slots)).toEqual([{ dueAt: new Date('2027-01-03T06:10Z'), whySkipped: null, coversFrom }]);
  });

  it('is nothing once the deadline has passed', () => {
    expect(running(owed('skip-after-deadline', '2027-01-03T07:11Z'))).toEqual([]);
  });

  it('has a bounded number of rows after a year of missed minutes', () => {
    const slots = owed('latest-only', '2028-01-01T06:10:30Z', '* * * * *');
    expect(slots).toHaveLength(501);
    expect(slots[499].whySkipped).toMatch(/every later one/);
    expect(iso(running(slots).map(({ dueAt }) => dueAt))).toEqual(['2028-01-01T06:10']);
  });
});
