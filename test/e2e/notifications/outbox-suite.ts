import { beforeAll, beforeEach, expect } from '@jest/globals';
import { Transactions } from '#libs/database';
import {
  type Channel,
  Channels,
  type DeliveryOutcome,
  Dispatcher,
  type NotificationDraft,
  Outbox,
  type OutgoingMessage,
  type Sending,
} from '#libs/notifications';
import type { chatSuite } from '../../harness/chat-suite.js';
import { eventually } from '../../harness/index.js';

type Answer = (message: OutgoingMessage, sending: Sending) => Promise<DeliveryOutcome>;

const MONDAY_NOON = '2027-01-04T12:00:00Z';

const arrives: Answer = async () => ({ kind: 'sent' });

/** A channel that keeps what it is handed, and answers as a test tells it to. */
export function recordingChannel(kind: string, plugin?: string) {
  const channel = {
    kind,
    plugin,
    isSetUp: true,
    handed: [] as OutgoingMessage[],
    answer: arrives,
    titles: () => channel.handed.map(({ title }) => title),
    describe: async (): ReturnType<Channel['describe']> => (channel.isSetUp ? { label: kind } : null),
    deliver: (message: OutgoingMessage, sending: Sending) => {
      channel.handed.push(message);
      return channel.answer(message, sending);
    },
    reset: () => void Object.assign(channel, { isSetUp: true, handed: [], answer: arrives }),
  };
  return channel;
}

/** Gives a suite the channel `phone`, and each test an empty outbox with the default settings, at noon on a Monday. */
export function outboxOf(suite: ReturnType<typeof chatSuite>) {
  const phone = recordingChannel('phone');
  const inTransaction: Transactions['run'] = (work) => suite.server.app.get(Transactions).run(work);
  const read = async (id: string) =>
    (await suite.server.api.get(`/api/notifications/${id}`).expect(200)).body;
  const tick = () => suite.server.app.get(Dispatcher).tick();
  beforeAll(async () => {
    suite.server.app.get(Channels).register(phone);
    await suite.server.api.patch('/api/profile').send({ timezone: 'Europe/Lisbon' }).expect(200);
  });
  beforeEach(async () => {
    // In the order in which the courier locks them.
    await suite.server.sql(`
      update steward.notification_settings set quiet_hours = null, channels = '{}', plugin_cap = default,
        cooldown_minutes = default, day_end = default, recap_day = default, recap_time = default;
      delete from steward.notifications`);
    phone.reset();
    suite.clock.setTo(MONDAY_NOON);
  });
  return {
    phone,
    read,
    tick,
    send: async (draft: Partial<NotificationDraft>) => {
      const whole = { kind: 'report', urgency: 'now', title: 'News', ...draft } as const;
      return (await inTransaction((tx) => suite.server.app.get(Outbox).send(tx, whole))).id;
    },
    withdraw: (key: string) => inTransaction((tx) => suite.server.app.get(Outbox).withdraw(tx, key)),
    list: async (view = 'all') =>
      (await suite.server.api.get('/api/notifications').query({ view }).expect(200)).body.items,
    settings: (changes: object) => suite.server.api.patch('/api/notifications/settings').send(changes),
    /** The message, once it is as expected. */
    becomes: (id: string, expected: string | Record<string, unknown>) =>
      eventually(async () => {
        const message = await read(id);
        expect(message).toMatchObject(typeof expected === 'string' ? { state: expected } : expected);
        return message;
      }),
    passTo: async (instant: string) => {
      suite.clock.setTo(instant);
      await tick();
    },
  };
}
