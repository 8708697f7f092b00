import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Schemas } from '../api/client';

export type Unit = Schemas['WorkUnitDto'];

export const STATE_LABELS: Record<Unit['state'], string> = {
  assigned: 'Assigned',
  blocked: 'Blocked',
  review: 'In review',
  done: 'Done',
  cancelled: 'Cancelled',
};

/** What its state alone does not say. */
export function UnitActivity({ unit: { state, runStatus, actionIds, closure } }: { unit: Unit }): ReactNode {
  if (closure?.via === 'continuation') return <Badge color="gray">Carried on</Badge>;
  if (closure?.via === 'cancellation') return <Badge color="gray">By you</Badge>;
  if (closure) return null;
  if (actionIds.length > 0) return <Badge color="orange">Needs your approval</Badge>;
  if (state !== 'assigned') return null;
  if (runStatus === 'queued') return <Badge color="gray">In line</Badge>;
  if (runStatus === 'running') return <Badge color="blue">Working</Badge>;
  return <Badge color="yellow">No report came</Badge>;
}
