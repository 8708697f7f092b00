import type { INestApplicationContext } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { Page } from '#libs/kernel';
import { NotificationInbox } from '#libs/notifications';
import type { Severity, SourceWatch } from '#libs/plugin-sdk';
import { Findings, Metrics, WatcherRunner, Watchers } from '#libs/scheduler';

const PAGE_SIZE = 200;
const MEASURE_LIMIT_MS = 60_000;

const STARTED_RUNS = `select agent_id as "agentId", input as prompt from steward.runs where origin = 'errand' order by seq`;

/** An open finding. */
export interface TestFinding {
  key: string;
  severity: Severity;
  title: string;
  /** What the owner reads. */
  line: string;
}

/** A test's way into what a plugin does while the owner is away. No watcher runs until the test runs it. */
export interface TestWork {
  /** Runs a sentinel, or one poll of a source, and records the result as Steward does. */
  runWatcher(id: string): Promise<{ ok: boolean; error?: string }>;
  /** Starts a source's `watch`. Its `stop` rejects if the watch had thrown. */
  watch(id: string): SourceWatch;
  /** Oldest first. */
  findings(): Promise<TestFinding[]>;
  /** What `measure` answers, with checked parameters and a read-only host. The holder is `assistant` unless set. */
  measure(id: string, params?: unknown, options?: { agentId?: string }): Promise<unknown>;
  /** The runs that `enqueueRun` and wakes have started, oldest first. There is no model, so none does anything. */
  startedRuns(): Promise<{ agentId: string; prompt: string }[]>;
  /** What the plugin has sent with `owner.notify`, oldest first. */
  messages(): Promise<{ title: string; text: string | null }[]>;
}

export function testWorkOf(app: INestApplicationContext, name: string, undo: AsyncDisposableStack): TestWork {
  return {
    runWatcher: (id) => app.get(WatcherRunner).runNow(id),
    watch(id) {
      const { watch } = app.get(Watchers).get(id);
      if (!watch) throw new Error(`${id} has no watch.`);
      const stopping = new AbortController();
      const ended = watch(stopping.signal);
      const settled = Promise.allSettled([ended]);
      undo.defer(async () => {
        stopping.abort();
        await settled;
      });
      return {
        stop() {
          stopping.abort();
          return ended;
        },
      };
    },
    async findings() {
      const open = await everyItem((cursor) =>
        app.get(Findings).list({ view: 'open', limit: PAGE_SIZE, cursor }),
      );
      return open.map(({ key, severity, title, line }) => ({ key, severity, title, line }));
    },
    async measure(id, params = {}, { agentId = 'assistant' } = {}) {
      const metric = app.get(Metrics).find(id);
      if (!metric) throw new Error(`There is no metric ${id}.`);
      return metric.measure(await metric.parseParams(params), {
        agentId,
        signal: AbortSignal.timeout(MEASURE_LIMIT_MS),
      });
    },
    startedRuns: () => app.get(DataSource).query(STARTED_RUNS),
    async messages() {
      const all = await everyItem((cursor) => app.get(NotificationInbox).list({ limit: PAGE_SIZE, cursor }));
      return all
        .filter(({ plugin, kind }) => plugin === name && kind === 'plugin')
        .map(({ title, text }) => ({ title, text }));
    },
  };
}

/** Oldest first. */
async function everyItem<Item>(read: (cursor?: string) => Promise<Page<Item>>): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await read(cursor);
    items.push(...page.items);
    cursor = page.next ?? undefined;
  } while (cursor);
  return items.toReversed();
}
