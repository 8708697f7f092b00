import { Injectable } from '@nestjs/common';
import { ProfileService } from '#libs/owner';
import type { Goal } from './goal.entity.js';
import { progressOf } from './pace.js';
import { type GoalStatus, inUnit, standingOf, statusOf } from './wording.js';

type Bookkeeping = 'state' | 'passed' | 'milestones' | 'isOffTrack' | 'quietUntil' | 'misses';

export interface GoalReport extends Omit<Goal, Bookkeeping> {
  status: GoalStatus;
  progress: number | null;
  milestones: { value: number; text: string; isPassed: boolean }[];
  valueText: string | null;
  targetText: string;
  standing: string;
}

@Injectable()
export class GoalReports {
  constructor(private readonly profiles: ProfileService) {}

  of(goal: Goal): GoalReport {
    const {
      state: _state,
      isOffTrack: _isOffTrack,
      quietUntil: _quietUntil,
      misses: _misses,
      passed,
      ...shown
    } = goal;
    return {
      ...shown,
      status: statusOf(goal),
      progress: progressOf(goal),
      milestones: goal.milestones.map((value) => ({
        value,
        text: inUnit(goal, value),
        isPassed: passed.includes(value),
      })),
      valueText: goal.value === null ? null : inUnit(goal, goal.value),
      targetText: inUnit(goal, goal.target),
      standing: standingOf(goal, this.profiles.current()),
    };
  }
}
