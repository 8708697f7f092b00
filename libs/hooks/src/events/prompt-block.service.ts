import { Injectable } from '@nestjs/common';
import { clip, messageOf, Scrubber } from '#libs/kernel';
import type { UntrustedSource } from '#libs/plugin-sdk';
import { type BoundHook, nameOf } from '../hook-plugin.js';
import { ExtensionLog, type NewLine } from '../log/extension-log.service.js';
import type { HookOutcome } from '../running/hook-runner.service.js';
import type { Answer } from '../running/output.js';
import { type Contribution, render } from './contributions.js';

const LOGGED_LENGTH = 4_000;

export type Offered = Contribution & { bound: BoundHook };

/** Turns what hooks answered into a block for a prompt, and logs what became of each answer. */
@Injectable()
export class PromptBlock {
  constructor(
    private readonly log: ExtensionLog,
    private readonly scrubber: Scrubber,
  ) {}

  /** Undefined when the hook failed, or `reader` refused its answer. */
  async read<T>(
    bound: BoundHook,
    outcome: HookOutcome,
    reader: (answer: Answer | null, source: Pick<Contribution, 'plugin' | 'rank'>) => T,
  ): Promise<T | undefined> {
    try {
      const source = { plugin: bound.plugin.descriptor.name, rank: bound.hook.priority };
      return outcome.ok ? reader(outcome.answer, source) : undefined;
    } catch (error) {
      await this.note(bound, { level: 'error', message: messageOf(error) });
      return undefined;
    }
  }

  async compose(offered: Offered[]): Promise<{ text: string; untrusted: UntrustedSource[] }> {
    const { text, kept } = render(offered, (given) => this.scrubber.text(given));
    await Promise.all(offered.map((one) => this.note(one.bound, this.fateOf(one, kept.includes(one)))));
    const online = kept.filter(({ bound }) => bound.plugin.isOnline());
    return { text, untrusted: online.map(({ bound }) => ({ kind: 'web', tool: nameOf(bound) })) };
  }

  note({ plugin, hook }: BoundHook, line: Pick<NewLine, 'level' | 'message' | 'context'>): Promise<void> {
    return this.log.write({ ...line, plugin: plugin.descriptor.name, hook: hook.id, step: 'context' });
  }

  private fateOf({ kind, text }: Offered, isKept: boolean): Pick<NewLine, 'level' | 'message' | 'context'> {
    if (!isKept)
      return { level: 'warning', message: `Its ${kind} was left out, since others had filled the room.` };
    const context = { text: clip(this.scrubber.text(text), LOGGED_LENGTH) };
    return { level: 'info', message: `Added ${kind} to the prompt.`, context };
  }
}
