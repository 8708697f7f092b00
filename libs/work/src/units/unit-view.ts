import type { WorkUnitView } from '#libs/layout-sdk';
import type { WorkUnit } from './work-unit.entity.js';

/** A unit as agents and plugins see it. A username is an agent's handle. */
export function unitView(unit: WorkUnit, handleOf: (agentId: string) => string): WorkUnitView {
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
