import type { UseInfiniteQueryResult } from '@tanstack/react-query';
import { api, bodyOf, byId, type Schemas } from '../api/client';
import { type Key, usePages } from '../api/queries';

export type Approval = Schemas['ApprovalDto'];

export function approvalQuery(id: string): { queryKey: Key; queryFn: () => Promise<Approval> } {
  return { queryKey: ['approval', id], queryFn: () => bodyOf(api.GET('/api/approvals/{id}', byId(id))) };
}

export function useApprovals(state?: Approval['state']): UseInfiniteQueryResult<Approval[]> {
  return usePages(['approvals', state], (cursor) =>
    api.GET('/api/approvals', { params: { query: { state, cursor } } }),
  );
}

/** How many requests need the owner, as a label. Undefined when none does. */
export function useWaitingCount(): string | undefined {
  const lists = [useApprovals('pending'), useApprovals('unknown')];
  const count = lists.reduce((sum, { data }) => sum + (data?.length ?? 0), 0);
  if (count === 0) return undefined;
  return lists.some(({ hasNextPage }) => hasNextPage) ? `${count}+` : String(count);
}
