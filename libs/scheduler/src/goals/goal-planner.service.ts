import { Injectable } from '@nestjs/common';
import { Clock, messageOf, newId, parseInput, Refusal, Scrubber, toJson } from '#libs/kernel';
import { ProfileService } from '#libs/owner';
import { Assignees } from '../errands/index.js';
import { Gauge } from './gauge.service.js';
import {
  checkDeadline,
  deadlineOf,
  type GoalChanges,
  goalChanges,
  type GoalRequest,
  goalRequest,
} from './goal-request.js';
import type { Goal } from './goal.entity.js';
import { type Reading, withReading } from './judge.js';
import { Metrics } from './metrics.service.js';
import { isBehind, meets, nextCheckOf } from './pace.js';
import { inUnit } from './wording.js';

/** It must fit in the time that the gate gives a tool to describe its call. */
const FIRST_MEASURE_MS = 10_000;

const UNSTARTED = {
  state: 'open',
  currency: null,
  baseline: null,
  baselineAt: null,
  value: null,
  valueAt: null,
  isOffTrack: false,
  quietUntil: null,
  misses: 0,
  unmeasuredSince: null,
  note: null,
  nextCheckAt: null,
  endedAt: null,
} as const;

type Measure = Pick<Goal, 'metric' | 'params' | 'unit' | 'direction'>;

/** Works out what a goal would be, or says why it cannot be. It stores nothing, so a card can show its answer. */
@Injectable()
export class GoalPlanner {
  constructor(
    private readonly metrics: Metrics,
    private readonly gauge: Gauge,
    private readonly assignees: Assignees,
    private readonly profiles: ProfileService,
    private readonly scrubber: Scrubber,
    private readonly clock: Clock,
  ) {}

  async plan(given: GoalRequest): Promise<{ goal: Goal; reading: Reading }> {
    const request = parseInput('The goal', goalRequest, given);
    const { title, target, cadence = 'weekly', milestones = [], metric, start } = request;
    const now = this.clock.now();
    const draft: Goal = {
      ...UNSTARTED,
      ...(metric === undefined ? ownMeasure(request) : await this.pluginMeasure(metric, request)),
      id: newId(),
      title: this.scrubber.text(title),
      holder: await this.assignees.resolve({ agentId: request.holder }),
      target,
      deadline: deadlineOf(request.deadline, this.zone()),
      cadence,
      milestones,
      passed: [],
      createdAt: now,
    };
    const reading: Reading =
      metric === undefined
        ? { kind: 'measured', value: start!, asOf: now }
        : await this.gauge.read(metric, draft, FIRST_MEASURE_MS);
    return { goal: this.settled(withReading(draft, reading, now)), reading };
  }

  /** The changes, checked as far as they can be without the goal. */
  async checked(given: GoalChanges): Promise<GoalChanges> {
    const changes = parseInput('The change', goalChanges, given);
    if (changes.holder) await this.assignees.resolve({ agentId: changes.holder });
    return changes;
  }

  /** A goal that has ended is opened again. */
  revise(before: Goal, changes: GoalChanges): Goal {
    const { title = before.title, target = before.target, cadence = before.cadence } = changes;
    const { holder = before.holder, milestones = before.milestones } = changes;
    const deadline =
      changes.deadline === undefined ? before.deadline : deadlineOf(changes.deadline, this.zone());
    const isNewCourse = target !== before.target || deadline.getTime() !== before.deadline.getTime();
    const afresh = isNewCourse &&
      before.value !== null && { baseline: before.value, baselineAt: this.clock.now() };
    const reopened = before.state !== 'open' && ({ state: 'open', endedAt: null, note: null } as const);
    const terms = { title: this.scrubber.text(title), target, cadence, holder, milestones, deadline };
    const nextCheckAt = cadence === before.cadence && !isNewCourse ? before.nextCheckAt : null;
    return this.settled({ ...before, ...terms, ...afresh, ...reopened, nextCheckAt });
  }

  private settled(goal: Goal): Goal {
    const { value, valueAt, target, direction, deadline } = goal;
    const now = this.clock.now();
    checkDeadline(deadline, now);
    if (value !== null && meets(goal, value, target)) {
      const way = direction === 'up' ? 'above' : 'below';
      throw new Refusal('invalid', `It is already ${inUnit(goal, value)}. Give a target ${way} that.`);
    }
    const beyond = goal.milestones.find((mark) => meets(goal, mark, target));
    if (beyond !== undefined) {
      throw new Refusal('invalid', `The milestone ${inUnit(goal, beyond)} does not come before the target.`);
    }
    const milestones = [...new Set(goal.milestones)].toSorted((a, b) => (direction === 'up' ? a - b : b - a));
    return {
      ...goal,
      milestones,
      passed: milestones.filter(
        (mark) => goal.passed.includes(mark) || (value !== null && meets(goal, value, mark)),
      ),
      isOffTrack: value !== null && isBehind(goal, value, valueAt ?? now),
      nextCheckAt: goal.nextCheckAt ?? nextCheckOf(goal, now, this.zone()),
    };
  }

  private async pluginMeasure(id: string, { params = {}, start, unit }: GoalRequest): Promise<Measure> {
    const metric = this.metrics.find(id);
    if (!metric) throw new Refusal('invalid', `There is no metric ${id}, or its plugin is not loaded.`);
    if (start !== undefined || unit !== undefined) {
      throw new Refusal('invalid', `The metric ${id} gives the start and the unit. Leave them out.`);
    }
    const parsed = await metric.parseParams(this.scrubber.json(toJson(params))).catch((error: unknown) => {
      throw new Refusal('invalid', this.scrubber.text(messageOf(error)));
    });
    return { metric: id, params: Object(toJson(parsed)), unit: metric.unit, direction: metric.direction };
  }

  private zone(): string {
    return this.profiles.current().timezone;
  }
}

function ownMeasure({ start, target, params = {}, unit = 'number' }: GoalRequest): Measure {
  if (start === undefined)
    throw new Refusal('invalid', 'Name a metric, or give the number that it starts from.');
  if (Object.keys(params).length > 0) throw new Refusal('invalid', 'Only a metric takes parameters.');
  return { metric: null, params, unit, direction: target < start ? 'down' : 'up' };
}
