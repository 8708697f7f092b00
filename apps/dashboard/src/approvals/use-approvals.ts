import type { UseInfiniteQueryResult } from '@tanstack/react-query';
import { api, type Schemas } from '../api/client';
import { usePages } from '../api/queries';

export type Approval = Schemas['ApprovalDto'];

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
