import { afterEach, beforeAll, beforeEach, expect } from '@jest/globals';
import { z } from 'zod';
import { defineTool, type Finding, type PluginManifest, type SentinelResult } from '#libs/plugin-sdk';
import { WatchersTicks } from '../../../apps/server/src/watchers/watchers.ticks.js';
import { chatSuite } from '../../harness/chat-suite.js';
import { eventually } from '../../harness/index.js';
import { calls, says } from '../../harness/model.js';

const HOUR = 3_600;
export const MONDAY_NOON = '2027-01-04T12:00:00Z';

/** What the sentinels see, and what the tools have done. */
export const world = {
  answers: {} as Record<string, SentinelResult | Error>,
  looks: [] as string[],
  done: [] as unknown[],
};

function sentinel(name: string, every: number) {
  return {
    id: `lookout.${name}`,
    description: `Watches the ${name}.`,
    every,
    async run() {
      world.looks.push(name);
      const answer = world.answers[name] ?? [];
      if (answer instanceof Error) throw answer;
      return answer;
    },
  };
}

function tool(name: string, tier: 'auto' | 'gated') {
  return defineTool({
    name: `lookout.${name}`,
    description: `Does ${name}.`,
    tier,
    input: z.object({ tank: z.string(), litres: z.number().min(0).optional() }),
    execute: async (input) => world.done.push({ [name]: input }),
  });
}

export const lookout: PluginManifest = {
  name: 'lookout',
  version: '1.0.0',
  tools: [tool('gauge', 'auto'), tool('drain', 'gated')],
  sentinels: [
    sentinel('tanks', 6 * HOUR),
    { ...sentinel('bills', 24 * HOUR), coalesce: { windowSeconds: 120, maxWaitSeconds: 300 } },
  ],
};

export function finding(key: string, more: Partial<Finding> = {}): Finding {
  return { key, severity: 'urgent', title: `Title of ${key}`, detail: `Brief of ${key}`, ...more };
}

/** A tank that is low, with an action of each kind. */
export function lowTank(tank: string): Finding {
  return finding(`low:${tank}`, {
    ownerLine: `The ${tank} tank has not been read for a week.`,
    kind: 'unread',
    subject: { id: tank, label: `The ${tank} tank` },
    group: {
      title: '{count} tanks have not been read',
      ownerLine: 'The forecast for all {count} is a guess.',
    },
    actions: [
      {
        kind: 'fill',
        label: 'Update it',
        groupLabel: 'Update them',
        tool: 'lookout.gauge',
        args: { tank },
        field: { name: 'litres', label: 'Litres', type: 'number' },
      },
      {
        kind: 'run',
        label: 'Drain',
        tool: 'lookout.drain',
        args: { tank },
        confirm: 'Empty it?',
        tone: 'danger',
      },
      { kind: 'open', label: 'Open the tanks', page: 'tanks' },
      { kind: 'ask' },
      { kind: 'dismiss', label: 'Not needed' },
    ],
  });
}

/** Each test starts with no findings at noon on a Monday. A sentinel runs only when the test asks, and a woken agent reports. */
export function lookoutSuite() {
  const suite = chatSuite([lookout]);
  const { owner } = suite;
  const atRest = () =>
    eventually(async () =>
      expect(await suite.server.sql('select from steward.errands where finished_at is null')).toEqual([]),
    );

  beforeAll(() => {
    suite.server.app.get(WatchersTicks).startsWatchers = false;
  });
  beforeEach(async () => {
    Object.assign(world, { answers: {}, looks: [], done: [] });
    await suite.server.sql(`
      delete from steward.findings; delete from steward.finding_mutes; delete from steward.errands;
      delete from steward.notifications; delete from steward.failing_series;
      update steward.watchers set failures = 0, wake_hour_ends_at = null, next_due_at = '2027-01-01'`);
    suite.clock.setTo(MONDAY_NOON);
    suite.model.always(({ messages }) =>
      messages.at(-1)?.role === 'tool'
        ? says('Told.')
        : calls('mission__report', { urgency: 'normal', text: 'It is low.' }),
    );
  });
  afterEach(atRest);

  return Object.assign(suite, {
    atRest,
    /** One run of a sentinel, which answers that. */
    look: async (answer: unknown, name = 'tanks') => {
      world.answers[name] = answer as SentinelResult;
      return (await owner.post(`/api/watchers/lookout.${name}/run`).expect(200)).body;
    },
    /** The agents that were woken, with the keys that each was briefed on. */
    wakes: async () => {
      const runs = await suite.server.sql(
        'select r.agent_id, r.input from steward.errands e join steward.runs r on r.id = e.run_id order by r.seq',
      );
      return runs.map(({ agent_id, input }) => {
        const keys = Array.from(String(input).matchAll(/^{"key":"(.*?)"/gm), ([, key]) => key);
        return `${agent_id}: ${keys.join(' ')}`;
      });
    },
    findings: async (view = 'open') => (await owner.get(`/api/findings?view=${view}`)).items.toReversed(),
    messages: async () => (await owner.get('/api/notifications')).items.toReversed(),
  });
}
