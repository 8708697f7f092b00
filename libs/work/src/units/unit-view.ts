import type { Closure, UnitState, WorkUnit } from './work-unit.entity.js';

/** A unit as agents and plugins see it. A username is an agent's handle. */
export interface UnitView {
  reference: string;
  state: UnitState;
  creatorUsername: string;
  assigneeUsername: string;
  outcome: string;
  criteria: string;
  context: string;
  follows?: string;
  continuedBy?: string;
  closure?: Closure;
  createdAt: Date;
  updatedAt: Date;
}

export function unitView(unit: WorkUnit, handleOf: (agentId: string) => string): UnitView {
  const {
    reference,
    state,
    outcome,
    criteria,
    context,
    follows,
    continuedBy,
    closure,
    createdAt,
    updatedAt,
  } = unit;
  return {
    reference,
    state,
    creatorUsername: handleOf(unit.creatorId),
    assigneeUsername: handleOf(unit.assigneeId),
    outcome,
    criteria,
    context,
    ...(follows && { follows }),
    ...(continuedBy && { continuedBy }),
    ...(closure && { closure }),
    createdAt,
    updatedAt,
  };
}
