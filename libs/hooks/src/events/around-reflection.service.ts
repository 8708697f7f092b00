import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Json } from '#libs/kernel';
import type { ReflectionTarget } from '#libs/plugin-guest';
import { ReflectionHooks } from '#libs/reflection';
import type { BoundHook } from '../hook-plugin.js';
import { HookRegistry } from '../hook-registry.service.js';
import { HookRunner } from '../running/hook-runner.service.js';
import { contextIn } from './contributions.js';
import { afterReflectionInput, beforeReflectionInput } from './inputs.js';
import { type Offered, PromptBlock } from './prompt-block.service.js';

/** The hooks around a reflection run. */
@Injectable()
export class AroundReflection implements OnModuleInit {
  constructor(
    private readonly registry: HookRegistry,
    private readonly runner: HookRunner,
    private readonly block: PromptBlock,
    private readonly reflection: ReflectionHooks,
  ) {}

  onModuleInit(): void {
    this.reflection.register({
      before: (target) => this.before(target),
      after: (target, output) => this.after(target, output),
    });
  }

  /** One at a time, since each is shown what those before it answered. */
  private async before(
    target: ReflectionTarget,
  ): Promise<{ text: string; untrustedSource: string | null } | null> {
    const offered: Offered[] = [];
    for (const bound of this.hooksFor('pre_reflection', target)) {
      const prior = offered.map(({ plugin, label, text }) => ({ plugin, label, content: text }));
      const outcome = await this.runner.run(bound, beforeReflectionInput(target, prior), {});
      const context = await this.block.read(bound, outcome, contextIn);
      if (context) offered.push({ ...context, bound });
    }
    const { text, untrusted } = await this.block.compose(offered);
    return text ? { text, untrustedSource: untrusted[0]?.tool ?? null } : null;
  }

  private async after(target: ReflectionTarget, output: Json): Promise<void> {
    const input = afterReflectionInput(target, output);
    await Promise.all(
      this.hooksFor('post_reflection', target).map((bound) => this.runner.run(bound, input, {})),
    );
  }

  private hooksFor(type: 'pre_reflection' | 'post_reflection', target: ReflectionTarget): BoundHook[] {
    return this.registry.ofType(type).filter(({ hook }) => hook.target === 'all' || hook.target === target);
  }
}
