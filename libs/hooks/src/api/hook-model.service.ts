import { Injectable } from '@nestjs/common';
import { Refusal, type RefusalKind } from '#libs/kernel';
import { AccountBindings, type ModelOutcome, ModelsService } from '#libs/models';
import type { Caller } from './hook-token.entity.js';

const MAX_AT_ONCE = 4;

type Failure = Extract<ModelOutcome, { kind: 'failed' }>['reason'];

const REFUSAL_FOR: Record<Failure, RefusalKind> = {
  'no-account': 'conflict',
  'over-budget': 'too-many',
  'too-long': 'invalid',
  provider: 'service-failed',
};

interface Question {
  prompt: string;
  system?: string | null;
  model?: string | null;
  max_tokens: number;
}

/** A hook's model calls. They are charged to its plugin, whatever it says of their source. */
@Injectable()
export class HookModel {
  /** The cap is checked before a call and charged after it, so only a few may be under way. */
  private readonly underWay = new Map<string, number>();

  constructor(
    private readonly models: ModelsService,
    private readonly bindings: AccountBindings,
  ) {}

  async ask(
    { plugin }: Caller,
    { prompt, system, model, max_tokens }: Question,
    signal: AbortSignal,
  ): Promise<string> {
    using _place = this.takePlace(plugin);
    const outcome = await this.models.complete({
      payer: `plugin:${plugin}`,
      choice: { account: await this.accountFor(plugin, model) },
      system: system ?? '',
      prompt,
      maxOutputTokens: max_tokens,
      signal,
    });
    if (outcome.kind === 'failed') throw new Refusal(REFUSAL_FOR[outcome.reason], outcome.message);
    return outcome.reply.text;
  }

  /** The owner picks the model: a hook can only choose among the accounts that are bound to it. */
  private async accountFor(plugin: string, wish?: string | null): Promise<string | undefined> {
    const bound = (await this.bindings.list()).filter((binding) => binding.plugin === plugin);
    return (bound.find(({ account }) => account === wish) ?? bound[0])?.account;
  }

  private takePlace(plugin: string): Disposable {
    const add = (count: number): void =>
      void this.underWay.set(plugin, (this.underWay.get(plugin) ?? 0) + count);
    if (this.underWay.get(plugin) === MAX_AT_ONCE) {
      throw new Refusal('too-many', `A plugin can make ${MAX_AT_ONCE} model calls at once.`);
    }
    add(1);
    return { [Symbol.dispose]: () => add(-1) };
  }
}
