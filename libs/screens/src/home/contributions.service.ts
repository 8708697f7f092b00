import { Injectable } from '@nestjs/common';
import type { z } from 'zod';
import type { HomeDescriptor } from '#libs/plugin-guest';
import { type PluginScreens, ScreenRegistry } from '../screen-registry.service.js';
import { checked } from './answer-fields.js';
import { type BlockAnswer, blockAnswer, type GlanceAnswer, glanceAnswer } from './contribution-answers.js';
import { type Kept, KeptAnswers, type Patience } from './kept-answers.service.js';

/** A glance or a block, with what it answered. */
export interface Contribution<Answer> {
  /** Always starts with the plugin's name, so that no plugin can pass for another. */
  id: string;
  title: string;
  plugin: PluginScreens;
  kept: Kept<Answer | null>;
}

export type Glance = Contribution<GlanceAnswer>;
export type Block = Contribution<BlockAnswer>;

@Injectable()
export class Contributions {
  constructor(
    private readonly registry: ScreenRegistry,
    private readonly answers: KeptAnswers,
  ) {}

  glances(patience: Patience): Promise<Glance[]> {
    return this.ask('glance', glanceAnswer, patience);
  }

  blocks(patience: Patience): Promise<Block[]> {
    return this.ask('block', blockAnswer, patience);
  }

  hasGlance(id: string): boolean {
    return this.declared('glance').some(({ plugin, declared }) => fullId(plugin, declared) === id);
  }

  private ask<Answer>(
    placement: HomeDescriptor['placement'],
    schema: z.ZodType<Answer>,
    patience: Patience,
  ): Promise<Contribution<Answer>[]> {
    const check = (answer: unknown): Answer | null => checked(schema, answer);
    const asked = this.declared(placement).map(async ({ plugin, declared }) => ({
      id: fullId(plugin, declared),
      title: declared.title,
      plugin,
      kept: await this.answers.read(
        { plugin, entry: 'home.produce', args: [declared.id], keepMs: 0, check },
        patience,
      ),
    }));
    return Promise.all(asked);
  }

  private declared(
    placement: HomeDescriptor['placement'],
  ): { plugin: PluginScreens; declared: HomeDescriptor }[] {
    return this.registry
      .list()
      .flatMap((plugin) => plugin.home.map((declared) => ({ plugin, declared })))
      .filter(({ declared }) => declared.placement === placement);
  }
}

function fullId({ name }: PluginScreens, { id }: HomeDescriptor): string {
  return id.startsWith(`${name}.`) ? id : `${name}.${id}`;
}
