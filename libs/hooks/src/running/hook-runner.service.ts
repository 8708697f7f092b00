import { Injectable } from '@nestjs/common';
import pLimit, { type LimitFunction } from 'p-limit';
import { HookSettings } from '#libs/hook-settings';
import { clip, type HostCall, type Json, lastLine, messageOf, Scrubber, toJson } from '#libs/kernel';
import type { HookType } from '#libs/plugin-guest';
import type { ScriptResult } from '#libs/plugin-runtime';
import type { Caller } from '../api/hook-token.entity.js';
import { HookTokens } from '../api/hook-tokens.service.js';
import { MindQueue, parseItem } from '../api/mind-queue.service.js';
import { StateReader } from '../api/state-reader.service.js';
import type { BoundHook } from '../hook-plugin.js';
import { ExtensionLog } from '../log/extension-log.service.js';
import { Gateways } from './gateways.service.js';
import { type Answer, answerIn, splitOutput } from './output.js';

const MAX_AT_ONCE = 8;
const MAX_WAITING = 64;
const MAX_ITEMS = 60;
/** How argparse ends a script before it has done anything. */
const LACKS_MODE = /error: the following arguments are required: --mode\s*$/;
const UNREAD: HookType[] = ['cron', 'post_conversation', 'post_reflection'];

/** What a hook is given beside its mode and the state. */
export interface HookInput {
  reflectionType?: string;
  /** Each is passed as `--<name>-json <path>`. */
  files?: Record<string, Json>;
}

export interface Occasion extends HostCall {
  /** Its queue items are checked, and not sent. */
  isTrial?: boolean;
}

export type HookOutcome =
  { ok: true; answer: Answer | null; warnings: string[] } | { ok: false; problem: string; isCutOff: boolean };

/** Runs one hook once: with its own token and gateway, taking its queue items, and logging how it went. */
@Injectable()
export class HookRunner {
  private readonly lanes = new Map<string, LimitFunction>();

  constructor(
    private readonly tokens: HookTokens,
    private readonly gateways: Gateways,
    private readonly settings: HookSettings,
    private readonly state: StateReader,
    private readonly queue: MindQueue,
    private readonly log: ExtensionLog,
    private readonly scrubber: Scrubber,
  ) {}

  /** Never rejects. */
  async run(bound: BoundHook, input: HookInput, occasion: Occasion): Promise<HookOutcome> {
    const { type } = bound.hook;
    const caller = callerOf(bound, occasion);
    const began = performance.now();
    const printed = await this.inLane(bound, () => this.launch(bound, caller, input, occasion)).catch(
      (error: unknown): ScriptResult => {
        const failure = { problem: `It was not started. ${messageOf(error)}`, isCutOff: false };
        return { stdout: '', stderr: '', failure };
      },
    );
    const durationMs = Math.round(performance.now() - began);
    // Before any of it is cut short, which could leave half of a secret.
    const result = {
      ...printed,
      stdout: this.scrubber.text(printed.stdout),
      stderr: this.scrubber.text(printed.stderr),
    };
    const { items, rest } = splitOutput(result.stdout);
    // Even from a run that went on to fail, since an alert matters most when something is wrong.
    const warnings = await this.takeItems(caller, items, occasion);
    for (const message of warnings)
      await this.log.write({ ...caller, step: 'queue', level: 'warning', message });

    const outcome = outcomeOf(result, UNREAD.includes(type) ? '' : rest, warnings);
    const { conversationId } = occasion;
    await this.log.write({
      ...caller,
      step: 'run',
      level: outcome.ok ? 'info' : 'error',
      message: outcome.ok ? `Ran in ${durationMs} ms.` : outcome.problem,
      context: { type, durationMs, conversationId, stderr: result.stderr || undefined },
    });
    return outcome;
  }

  /** Each type has a lane of its own, so that a turn never waits behind a plugin's background work. */
  private async inLane<T>({ plugin, hook }: BoundHook, work: () => Promise<T>): Promise<T> {
    const { name } = plugin.descriptor;
    const lane = this.lanes.getOrInsertComputed(`${name} ${hook.type}`, () => pLimit(MAX_AT_ONCE));
    if (lane.pendingCount < MAX_WAITING) return lane(work);
    throw new Error(
      `${name} has ${MAX_AT_ONCE} ${hook.type} hooks running and ${MAX_WAITING} waiting, which is the limit.`,
    );
  }

  private async launch(
    bound: BoundHook,
    caller: Caller,
    { reflectionType, files }: HookInput,
    call: HostCall,
  ): Promise<ScriptResult> {
    call.signal?.throwIfAborted();
    const { plugin, hook } = bound;
    const timeoutMs = hook.timeoutSeconds * 1_000;
    const isEvent = hook.type !== 'cron';
    const [settings, state] = await Promise.all([
      this.settings.valuesFor(plugin.descriptor),
      isEvent && this.state.snapshot(),
    ]);
    await using token = await this.tokens.issue(caller, timeoutMs);
    using gateway = this.gateways.open(bound);
    const script = {
      plugin: caller.plugin,
      entry: hook.entry,
      flags: [
        ...(isEvent ? ['--mode', hook.type] : []),
        ...(reflectionType ? ['--reflection-type', reflectionType] : []),
      ],
      files: { ...files, ...(state && { state: toJson(state) }) },
      settings,
      variables: {
        API_TOKEN: token.secret,
        OPENROUTER_WEB: caller.permissions.includes('openrouter_web') ? '1' : '0',
      },
      timeoutMs,
      gateway: gateway.server,
    };
    const result = await plugin.runScript(script, call);
    // A cron hook is given no flags, but the spec's own test plugin will not start without this one.
    const lacksMode = !isEvent && result.failure && LACKS_MODE.test(result.stderr);
    if (!lacksMode) return result;
    using second = this.gateways.open(bound);
    return await plugin.runScript({ ...script, flags: ['--mode', 'cron'], gateway: second.server }, call);
  }

  /** Gives what kept any of them out. */
  private async takeItems(caller: Caller, items: unknown[], { isTrial }: Occasion): Promise<string[]> {
    if (items.length > 0 && !caller.permissions.includes('output_mind_queue')) {
      return ['Its queue items were dropped, since PLUGIN.md does not ask for output_mind_queue.'];
    }
    const problems = new Set<string>();
    if (items.length > MAX_ITEMS)
      problems.add(`Of its ${items.length} queue items, only the first ${MAX_ITEMS} are taken.`);
    for (const given of items.slice(0, MAX_ITEMS)) {
      try {
        const item = parseItem(given);
        if (!isTrial) await this.queue.add(caller, item);
      } catch (error) {
        problems.add(messageOf(error));
      }
    }
    return [...problems];
  }
}

function callerOf(
  { plugin: { descriptor, hookSet }, hook }: BoundHook,
  { conversationId }: HostCall,
): Caller {
  const { permissions, maxPriority } = hookSet;
  return {
    plugin: descriptor.name,
    hook: hook.id,
    permissions,
    maxPriority,
    conversationId: conversationId ?? null,
  };
}

function outcomeOf({ failure, stderr }: ScriptResult, printed: string, warnings: string[]): HookOutcome {
  if (failure) {
    // The last line of a traceback is the error itself.
    const lastWords = failure.isCutOff ? '' : clip(lastLine(stderr), 500);
    return { ok: false, ...failure, problem: `${failure.problem} ${lastWords}`.trim() };
  }
  try {
    return { ok: true, answer: answerIn(printed), warnings };
  } catch (error) {
    return { ok: false, problem: messageOf(error), isCutOff: false };
  }
}
