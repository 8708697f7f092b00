import { Badge } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import { Blocks, Code, Telescope, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, byId, type Schemas } from '../api/client';
import { useRead } from '../api/queries';

export type Item = Schemas['ItemDto'];
export type ItemDetail = Schemas['ItemDetailDto'];

export const KINDS = {
  research: { label: 'Research', Icon: Telescope },
  code: { label: 'Code', Icon: Code },
  repair: { label: 'Repair', Icon: Wrench },
  plugin: { label: 'Plugin', Icon: Blocks },
} satisfies Record<Item['kind'], unknown>;

export const PHASES = {
  queued: { label: 'Queued', color: 'gray' },
  running: { label: 'Running', color: 'blue' },
  proposed: { label: 'Proposed', color: 'orange' },
  live: { label: 'Live', color: 'pine' },
  done: { label: 'Done', color: 'pine' },
  failed: { label: 'Failed', color: 'red' },
  cancelled: { label: 'Cancelled', color: 'gray' },
} satisfies Record<Item['phase'], unknown>;

export function useItem(id: string): UseQueryResult<ItemDetail> {
  return useRead(['extensions', 'item', id], () => api.GET('/api/extensions/{id}', byId(id)));
}

/** Who asked, and who does it. */
export function partiesOf({ askedBy, agentId }: Item, nameOf: (id: string) => string): string {
  return [askedBy, agentId].flatMap((party) => (party ? nameOf(party) : [])).join(' → ');
}

export function PhaseBadge({ item: { kind, phase, actionIds } }: { item: Item }): ReactNode {
  if (actionIds.length > 0) return <Badge color="orange">Needs your approval</Badge>;
  const { label, color } = PHASES[phase];
  return <Badge color={color}>{kind === 'repair' && phase === 'proposed' ? 'Fix proposed' : label}</Badge>;
}
