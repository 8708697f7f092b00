import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Schemas } from '../api/client';

export type RunStatus = Schemas['RunDto']['status'];

export const RUN_LOOKS: Record<RunStatus, { label: string; color: string }> = {
  queued: { label: 'Queued', color: 'gray' },
  running: { label: 'Running', color: 'blue' },
  'awaiting-approval': { label: 'Needs approval', color: 'orange' },
  done: { label: 'Done', color: 'pine' },
  stopped: { label: 'Stopped', color: 'gray' },
  failed: { label: 'Failed', color: 'red' },
};

export function RunBadge({ status }: { status: RunStatus }): ReactNode {
  return <Badge color={RUN_LOOKS[status].color}>{RUN_LOOKS[status].label}</Badge>;
}
