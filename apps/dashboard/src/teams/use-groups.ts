import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, bodyOf, type Schemas } from '../api/client';
import type { Key } from '../api/queries';

export type Group = Schemas['GroupDto'];

/** As many as there can be. */
const MAX_GROUPS = 200;

export function useGroups(enabled = true): UseQueryResult<Group[]> {
  return useQuery({
    queryKey: ['groups'] satisfies Key,
    queryFn: async () =>
      (await bodyOf(api.GET('/api/groups', { params: { query: { limit: MAX_GROUPS } } }))).items,
    enabled,
    staleTime: 2_000,
  });
}

export function useGroup(id: string | undefined): Group | undefined {
  return useGroups(id !== undefined).data?.find((group) => group.id === id);
}

export function byGroup(group: string): { params: { path: { group: string } } } {
  return { params: { path: { group } } };
}
