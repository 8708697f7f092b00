import { mkdtempDisposable, realpath } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import { clip, messageOf, PACKAGE_ROOT, Refusal } from '#libs/kernel';
import type { HookType } from '#libs/plugin-guest';
import { Sandbox } from '#libs/plugin-runtime';
import { descriptorOfHooks, readHookFolder } from '#libs/plugin-store';
import { ToolGate, ToolRegistry } from '#libs/tools';
import { type BoundHook, type HookPlugin, nameOf } from '../hook-plugin.js';
import { HookRegistry } from '../hook-registry.service.js';
import { HookRunner } from '../running/hook-runner.service.js';
import { checkAnswer, sampleFor } from './samples.js';

const OWN_SUITE = join(PACKAGE_ROOT, 'libs/hooks/suite');

export interface SuiteResult {
  hook: string;
  type: HookType;
  status: 'passed' | 'failed' | 'skipped';
  /** Why it failed or was skipped. */
  detail: string | null;
  durationMs: number;
}

export interface SuiteReport {
  plugin: string;
  passed: number;
  failed: number;
  total: number;
  results: SuiteResult[];
  note: string | null;
}

type Verdict = Pick<SuiteResult, 'status' | 'detail'>;
type Trial = (bound: BoundHook) => Promise<Verdict>;

/** Runs each hook of a plugin once, on sample input. */
@Injectable()
export class HookSuite {
  constructor(
    private readonly registry: HookRegistry,
    private readonly runner: HookRunner,
    private readonly sandbox: Sandbox,
    private readonly tools: ToolRegistry,
    private readonly gate: ToolGate,
  ) {}

  /** Steward's own suite. It is never installed, so no turn meets its hooks and no agent its callable. */
  async runOwn(): Promise<SuiteReport> {
    const obstacle = await this.sandbox.whyNoHooks(true);
    if (obstacle) throw new Refusal('conflict', obstacle);
    const whyUnconfined = await this.sandbox.whyNoHooks(false);
    await using data = await mkdtempDisposable(join(await realpath(tmpdir()), 'steward-suite-'));
    const manifest = await readHookFolder(OWN_SUITE);
    const pkg = {
      format: 'hooks',
      root: OWN_SUITE,
      entry: 'PLUGIN.md',
      isTrusted: whyUnconfined !== null,
    } as const;
    const plugin: HookPlugin = {
      descriptor: descriptorOfHooks(manifest),
      hookSet: manifest.hookSet,
      isOnline: () => false,
      runScript: (script) => this.sandbox.scripts.run(pkg, data.path, script, new AbortController().signal),
    };
    const report = await reportOn(plugin, (bound) => this.onSample(bound));
    return { ...report, note: whyUnconfined && `The suite ran unconfined. ${whyUnconfined}` };
  }

  runInstalled(name: string): Promise<SuiteReport> {
    const plugin = this.registry.get(name);
    if (!plugin) {
      throw new Refusal(
        'not-found',
        `No hook plugin called ${clip(name, 80)} is loaded. See: steward plugins list`,
      );
    }
    return reportOn(plugin, (bound) =>
      bound.hook.type === 'callable' ? this.throughGate(bound) : this.onSample(bound),
    );
  }

  private async onSample(bound: BoundHook): Promise<Verdict> {
    const outcome = await this.runner.run(bound, sampleFor(bound.hook), { isTrial: true });
    if (!outcome.ok) return { status: 'failed', detail: outcome.problem };
    if (outcome.warnings.length > 0) return { status: 'failed', detail: outcome.warnings.join(' ') };
    try {
      checkAnswer(bound, outcome.answer);
      return { status: 'passed', detail: null };
    } catch (error) {
      return { status: 'failed', detail: messageOf(error) };
    }
  }

  /** A test is no approval, so only a tool that needs none is called. */
  private async throughGate(bound: BoundHook): Promise<Verdict> {
    const name = nameOf(bound);
    const skip = (why: string): Verdict => ({
      status: 'skipped',
      detail: `${why} Try: steward tools call ${name}`,
    });
    if (this.tools.get(name)?.tier !== 'auto') return skip('It asks before it runs.');
    const outcome = await this.gate.call(name, {}, { kind: 'owner' });
    if (outcome.kind !== 'refused') return { status: 'passed', detail: null };
    return outcome.reason === 'invalid-args'
      ? skip('It needs arguments.')
      : { status: 'failed', detail: outcome.message };
  }
}

async function reportOn(plugin: HookPlugin, trial: Trial): Promise<SuiteReport> {
  const results: SuiteResult[] = [];
  for (const hook of plugin.hookSet.hooks) {
    const began = performance.now();
    const verdict = await trial({ plugin, hook });
    results.push({
      hook: hook.id,
      type: hook.type,
      ...verdict,
      durationMs: Math.round(performance.now() - began),
    });
  }
  const count = (status: SuiteResult['status']): number =>
    results.filter((result) => result.status === status).length;
  const totals = { passed: count('passed'), failed: count('failed'), total: results.length };
  return { plugin: plugin.descriptor.name, ...totals, results, note: null };
}
