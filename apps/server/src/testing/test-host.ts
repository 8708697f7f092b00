import { chmod, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { INestApplicationContext } from '@nestjs/common';
import { type Action, ActionsService, DecisionsService, isSettled } from '#libs/approvals';
import { DbAreaProvider } from '#libs/database';
import { Allowances } from '#libs/egress';
import { Clock, loadConfig, newId, toJson } from '#libs/kernel';
import { LivePlugins } from '#libs/plugin-host';
import { inProcessPlugin, type PluginDescriptor } from '#libs/plugin-runtime';
import type { ApprovalState, DbArea, OwnerChoice, PluginManifest } from '#libs/plugin-sdk';
import { ToolGate } from '#libs/tools';
import { startServer } from '../boot/start-server.js';
import { resultOf } from '../tools/tool-outcome.view.js';
import { WatchersTicks } from '../watchers/watchers.ticks.js';
import { type TestScreens, testScreensOf } from './test-screens.js';
import { type TestWork, testWorkOf } from './test-work.js';

const POLL_MS = 20;

/** What the gate answered. A gated tool answers `approval-required`, with the id of its card. */
export type CallResult =
  { ok: true; output: unknown } | { ok: false; reason: string; message: string; actionId?: string };

/** An approval card, and what became of it. */
export interface Card {
  state: ApprovalState;
  preview: string;
  envelope: unknown;
  choices: OwnerChoice[];
  /** What `execute` returned. */
  output: unknown;
  /** Why it did not succeed. */
  note: string | null;
}

/** A whole Steward, with a home and a Postgres that are deleted when it closes. */
export interface TestHost extends TestWork, TestScreens, AsyncDisposable {
  /** The plugin's own `db` area, for arranging rows and looking at them. */
  readonly db: DbArea;
  /** Calls a tool through the gate: as the owner, or as an agent that is granted it. */
  call(tool: string, args?: unknown, options?: { agentId?: string }): Promise<CallResult>;
  card(actionId: string): Promise<Card>;
  /** Approves a card, and waits for its effect to end. */
  approve(actionId: string, choices?: Record<string, string>): Promise<Card>;
  reject(actionId: string): Promise<Card>;
  /** Lets the plugin's `http` area reach a server of the test's, given as `host:port`. */
  allow(address: string): Promise<void>;
  close(): Promise<void>;
}

/** Options of `startTestHost`. */
export interface TestHostOptions {
  /** Plugins to load beside it, such as those that it requires. */
  others?: PluginManifest[];
  /** The owner's zone. UTC unless set. */
  timezone?: string;
  /** What `clock.now()` answers. The wall clock unless set. */
  now?: () => Date;
}

/**
 * Loads a manifest as Steward does, migrations included, and rejects with the reason if Steward would refuse it.
 * Its code runs in the test's own process, unconfined, so that a test can hand it stand-ins.
 */
export async function startTestHost(
  manifest: PluginManifest,
  options: TestHostOptions = {},
): Promise<TestHost> {
  const { others = [], timezone = 'UTC', now } = options;
  await using steps = new AsyncDisposableStack();
  const home = await mkdtemp(join(tmpdir(), 'steward-test-'));
  steps.defer(() => rm(home, { recursive: true, force: true }));
  // Under root, Postgres runs as another user, who must be able to pass through.
  await chmod(home, 0o711);

  const server = await startServer({
    config: loadConfig({
      STEWARD_HOME: home,
      STEWARD_PORT: '0',
      STEWARD_TZ: timezone,
      STEWARD_LOG_LEVEL: 'warn',
    }),
    plugins: [manifest, ...others].map(inProcessPlugin),
    clock: now && Object.assign(new Clock(), { now }),
    prepare(app) {
      app.get(WatchersTicks).startsWatchers = false;
    },
  });
  steps.defer(() => server.close());

  const statuses = server.app.get(LivePlugins).list();
  const unloaded = statuses.find(({ state }) => state !== 'ok');
  if (unloaded) throw new Error(`${unloaded.name} did not load. ${unloaded.problem}`);
  const { descriptor } = statuses.find(({ name }) => name === manifest.name)!;
  return testHostOf(server.app, descriptor, steps.move());
}

function testHostOf(
  app: INestApplicationContext,
  plugin: PluginDescriptor,
  undo: AsyncDisposableStack,
): TestHost {
  const actions = app.get(ActionsService);
  const decisions = app.get(DecisionsService);
  const conversationId = newId();
  return {
    ...testWorkOf(app, plugin.name, undo),
    ...testScreensOf(app, plugin.name),
    db: app.get(DbAreaProvider).viewFor(plugin, {}),
    async call(tool, args = {}, { agentId } = {}) {
      const caller = agentId
        ? { kind: 'agent' as const, granted: [tool], callId: newId(), facts: { agentId, conversationId } }
        : { kind: 'owner' as const };
      return resultOf(await app.get(ToolGate).call(tool, toJson(args), caller));
    },
    card: async (actionId) => cardOf(await actions.get(actionId)),
    async approve(actionId, choices) {
      let action = await decisions.approve(actionId, { choices });
      while (!isSettled(action.state)) action = await sleep(POLL_MS).then(() => actions.get(actionId));
      return cardOf(action);
    },
    reject: async (actionId) => cardOf(await decisions.reject(actionId, {})),
    async allow(address) {
      await app.get(Allowances).allow(plugin.name, address);
    },
    close: () => undo.disposeAsync(),
    [Symbol.asyncDispose]: () => undo.disposeAsync(),
  };
}

function cardOf({ state, preview, envelope, choices, output, note }: Action): Card {
  return { state, preview, envelope, choices, output, note };
}
