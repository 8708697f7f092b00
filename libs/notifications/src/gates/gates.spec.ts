import { describe, expect, it } from '@jest/globals';
import { Scrubber } from '#libs/kernel';
import { compose } from '../compose.js';
import { aftermathOf } from '../delivery/aftermath.js';
import { type NotificationDraft, PRIORITIES } from '../draft.js';
import type { Rules } from '../settings/settings.js';
import { holdOn } from './hold.js';
import { nextDayEnd, nextRecap, quietUntil } from './local-times.js';

const RULES: Rules = {
  timezone: 'Europe/Lisbon',
  quietHours: { from: '22:00', until: '07:00' },
  dayEnd: '18:00',
  recapDay: 'friday',
  recapTime: '17:00',
  cooldownMinutes: 10,
  pluginCap: 'critical',
};
const NOON = new Date('2027-01-04T12:00Z');
const NIGHT = new Date('2027-01-05T03:00Z');

function composed(draft: Partial<NotificationDraft>, now = NOON, rules = RULES) {
  return compose(
    { kind: 'agent', agentId: 'ada', urgency: 'now', title: 'News', ...draft },
    rules,
    now,
    new Scrubber(),
  );
}

describe('the six priorities', () => {
  it('lets only bypass through quiet hours', () => {
    const passes = PRIORITIES.filter(
      (priority) => !holdOn(composed({ priority }, NIGHT), RULES, { now: NIGHT, lastSent: [] }),
    );
    expect(passes).toEqual(['bypass']);
  });

  it.each(PRIORITIES)('%s meets the other gates only if it is below critical', (priority) => {
    const { urgency, batch, topic, expiresAt } = composed({ priority, urgency: 'today', dedupeKey: 'k' });
    const gates = [urgency === 'today', batch !== null, topic !== null, expiresAt !== null];
    expect(gates).toEqual(Array(4).fill(priority !== 'bypass' && priority !== 'critical'));
  });

  it.each([
    ['bypass', undefined, 'bypass', 'high'],
    ['bypass', 'bypass', 'critical', 'critical'],
    ['bypass', 'bypass', 'bypass', 'bypass'],
    ['critical', 'urgent', 'critical', 'urgent'],
    ['high', 'bypass', 'low', 'low'],
    ['low', 'bypass', 'bypass', 'low'],
  ] as const)(
    'a plugin asking %s, declaring %s, under the cap %s gets %s',
    (priority, maxPriority, pluginCap, expected) => {
      const draft = { kind: 'plugin', plugin: 'lab', priority, maxPriority } as const;
      expect(composed(draft, NOON, { ...RULES, pluginCap }).priority).toBe(expected);
    },
  );

  it("does not cap the host's own messages", () => {
    expect(
      composed({ kind: 'reminder', priority: 'bypass' }, NOON, { ...RULES, pluginCap: 'low' }).priority,
    ).toBe('bypass');
  });
});

describe("the owner's times", () => {
  it.each([
    ['2027-01-04T21:59Z', undefined],
    ['2027-01-04T22:00Z', '2027-01-05T07:00Z'],
    ['2027-01-05T06:59Z', '2027-01-05T07:00Z'],
    ['2027-01-05T07:00Z', undefined],
    ['2027-03-27T23:00Z', '2027-03-28T06:00Z'],
    ['2027-10-30T23:00Z', '2027-10-31T07:00Z'],
  ])('at %s, quiet hours last until %s', (instant, until) => {
    expect(quietUntil(RULES, new Date(instant))).toEqual(until && new Date(until));
  });

  it('does not begin quiet hours again in the hour that autumn repeats', () => {
    const rules = { ...RULES, quietHours: { from: '23:00', until: '01:30' } };
    expect(quietUntil(rules, new Date('2027-10-31T00:10Z'))).toEqual(new Date('2027-10-31T00:30Z'));
    expect(quietUntil(rules, new Date('2027-10-31T01:10Z'))).toBeUndefined();
  });

  it('finds the next end of day and recap in their zone', () => {
    const tokyo = { ...RULES, timezone: 'Asia/Tokyo' };
    expect(nextDayEnd(tokyo, NOON)).toEqual(new Date('2027-01-05T09:00Z'));
    expect(nextRecap(tokyo, NOON)).toEqual(new Date('2027-01-08T08:00Z'));
    expect(nextRecap(tokyo, new Date('2027-01-08T08:00Z'))).toEqual(new Date('2027-01-15T08:00Z'));
  });
});

describe('what is stored', () => {
  it('keeps a title to one line within its limit', () => {
    const { title } = composed({ title: `a\r\nb\u0000${'c'.repeat(300)}` });
    expect(title).toMatch(/^a b.?c+…$/);
    expect(title).toHaveLength(200);
  });

  it.each(['https://example.test/', '//example.test', '/\\example.test', 'javascript:alert(1)'])(
    'drops the link %s',
    (route) => {
      expect(composed({ link: { route } }).link).toBeNull();
    },
  );
});

describe('a send that may work later', () => {
  const after = (attempts: number, now = NOON, afterMs?: number) =>
    aftermathOf({ kind: 'retry', why: 'Busy.', afterMs }, { message: composed({}), attempts, now }, RULES);
  const waitOf = (...args: Parameters<typeof after>) => after(...args).dueAt!.getTime() - NOON.getTime();

  it('backs off up to an hour, or for as long as it is asked to', () => {
    expect([waitOf(1), waitOf(2), waitOf(20), waitOf(1, NOON, 90_000)]).toEqual([
      2_000, 6_000, 3_600_000, 90_000,
    ]);
  });

  it('is tried again within half a minute if it is a reply, however long the outage', () => {
    const attempt = { message: composed({ kind: 'reply' }), attempts: 2_000, now: NOON };
    expect(aftermathOf({ kind: 'retry', why: 'Down.' }, attempt, RULES).dueAt).toEqual(
      new Date('2027-01-04T12:00:30Z'),
    );
  });

  it('is not tried in quiet hours, and is given up in the end', () => {
    expect(after(1, NIGHT).dueAt).toEqual(new Date('2027-01-05T07:00Z'));
    expect(after(30).state).toBe('failed');
  });
});
