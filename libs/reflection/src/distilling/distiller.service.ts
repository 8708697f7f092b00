import { Injectable } from '@nestjs/common';
import { distinctSources, REFLECTION_ID } from '#libs/memory';
import { type ModelOutcome, ModelsService } from '#libs/models';
import { ProfileService } from '#libs/owner';
import type { UntrustedSource } from '#libs/plugin-sdk';
import type { FactDraft } from '../facts/fact.entity.js';
import { KnownFacts } from '../facts/known-facts.service.js';
import type { HookContext } from '../reflection-hooks.service.js';
import type { ReflectionSchedule } from '../schedules/schedule.entity.js';
import { type Answer, parseAnswer } from './answer.js';
import { conversationIdsOf, type Exchange, nextBatch } from './exchange.js';
import { briefFor, promptOf } from './prompt.js';

const ROOM = 20_000;
/** Generous, because a model's reasoning counts against it. */
const MAX_OUTPUT_TOKENS = 4_096;

export interface Distillate {
  /** The exchanges that were read. */
  batch: Exchange[];
  summary: string;
  facts: FactDraft[];
  untrusted: UntrustedSource[];
}

export interface Assignment {
  schedule: ReflectionSchedule;
  contexts: HookContext[];
  signal: AbortSignal;
}

/** Has a model read the oldest of the unread exchanges. It stores nothing. */
@Injectable()
export class Distiller {
  constructor(
    private readonly models: ModelsService,
    private readonly known: KnownFacts,
    private readonly profiles: ProfileService,
  ) {}

  async distil(assignment: Assignment, unread: Exchange[]): Promise<Distillate | { problem: string }> {
    const batch = nextBatch(unread, ROOM);
    const untrusted = sourcesIn(batch, assignment.contexts);
    const outcome = await this.ask(assignment, batch, untrusted.length > 0);
    if (outcome.kind === 'failed') {
      const canShrink = outcome.reason === 'too-long' && batch.length > 1;
      if (!canShrink) return { problem: outcome.message };
      return this.distil(assignment, batch.slice(0, Math.ceil(batch.length / 2)));
    }
    const { text, isCutOff, model } = outcome.reply;
    const answer = parseAnswer(text);
    if (!('problem' in answer)) return distillateOf(answer, batch, untrusted);
    return {
      problem: `The answer of ${model} ${isCutOff ? 'was cut off at its length limit.' : answer.problem}`,
    };
  }

  private async ask(
    { schedule, contexts, signal }: Assignment,
    batch: Exchange[],
    isMarked: boolean,
  ): Promise<ModelOutcome> {
    const known = await this.known.touching(batch, isMarked);
    const blocks = contexts.map(({ text }) => text);
    return this.models.complete({
      payer: REFLECTION_ID,
      choice: { account: schedule.account ?? undefined, model: schedule.model ?? undefined },
      system: briefFor(schedule.id),
      prompt: promptOf({ batch, known, blocks }, this.profiles.current().timezone),
      maxOutputTokens: MAX_OUTPUT_TOKENS,
      signal,
    });
  }
}

function sourcesIn(batch: Exchange[], contexts: HookContext[]): UntrustedSource[] {
  const ofHooks = contexts.flatMap(({ untrustedSource: tool }) =>
    tool ? [{ kind: 'other', tool } as const] : [],
  );
  return distinctSources([...batch.flatMap(({ untrusted }) => untrusted), ...ofHooks]);
}

function distillateOf(
  { summary, facts }: Answer,
  batch: Exchange[],
  untrusted: UntrustedSource[],
): Distillate {
  const ids = conversationIdsOf(batch);
  const drafts = facts.map(({ text, category, conversation }) => ({
    text,
    category,
    conversationId: ids[ids.length === 1 ? 0 : conversation - 1] ?? null,
    untrusted,
  }));
  return { batch, summary, facts: drafts, untrusted };
}
