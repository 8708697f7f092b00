import type { Run } from '#libs/runs';
import { ASSIGNMENT } from '../hand-offs.service.js';
import type { WorkUnit } from './work-unit.entity.js';

/** A mention can set an assignee going again, so any later turn of its own counts, unless another unit started it. */
export function mayServe(run: Run, unit: WorkUnit): boolean {
  if (run.id === unit.runId || unit.reports.some(({ runId }) => runId === run.id)) return true;
  const isWithAssignee = unit.state === 'assigned' || unit.state === 'blocked';
  return (
    isWithAssignee &&
    run.agentId === unit.assigneeId &&
    run.origin !== ASSIGNMENT &&
    run.createdAt >= unit.createdAt
  );
}
