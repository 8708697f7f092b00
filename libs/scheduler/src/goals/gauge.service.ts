import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { clean, clip, describeIssues, messageOf, Scrubber, withDeadline } from '#libs/kernel';
import { amount } from './goal-request.js';
import type { Goal } from './goal.entity.js';
import type { Reading } from './judge.js';
import { Metrics } from './metrics.service.js';

const MEASURE_MS = 30_000;
const NOTE_LENGTH = 500;

const answer = z.object({
  value: amount,
  asOf: z.coerce.date().min(new Date(0)),
  currency: z
    .string()
    .regex(/^[a-z]{3}$/i, 'must be a code such as EUR')
    .toUpperCase()
    .nullish(),
  note: z.string().nullish(),
});

/** The border with a plugin's metric. Whatever that does, the result is a reading. */
@Injectable()
export class Gauge {
  constructor(
    private readonly metrics: Metrics,
    private readonly scrubber: Scrubber,
  ) {}

  async read(
    id: string,
    goal: Pick<Goal, 'params' | 'holder' | 'currency'>,
    limitMs = MEASURE_MS,
  ): Promise<Reading> {
    const metric = this.metrics.find(id);
    if (!metric) return this.unmeasured(`No plugin that is loaded has the metric ${id}.`);
    try {
      const given = await withDeadline(limitMs, (signal) =>
        metric.measure(goal.params, { agentId: goal.holder, signal }),
      );
      return this.readingOf(given, goal.currency);
    } catch (error) {
      return this.unmeasured(messageOf(error));
    }
  }

  private readingOf(given: unknown, goalCurrency: string | null): Reading {
    if (given === null || given === undefined)
      return this.unmeasured('The metric has no value to give right now.');
    const { data, error } = answer.safeParse(given);
    if (!data) return this.unmeasured(`The metric's answer is not valid: ${describeIssues(error)}.`);
    const { value, asOf, currency, note } = data;
    if (currency && goalCurrency && currency !== goalCurrency) {
      return this.unmeasured(`The metric answered in ${currency}, and the goal is in ${goalCurrency}.`);
    }
    return {
      kind: 'measured',
      value,
      asOf,
      currency: currency ?? undefined,
      note: note ? this.safe(note) : undefined,
    };
  }

  private unmeasured(why: string): Reading {
    return { kind: 'unmeasured', note: this.safe(why) };
  }

  private safe(note: string): string {
    return clip(this.scrubber.text(clean(note)), NOTE_LENGTH);
  }
}
