import type { UseQueryResult } from '@tanstack/react-query';
import { api, type Schemas } from '../api/client';
import { useRead } from '../api/queries';

export type PageEntry = Schemas['PageEntryDto'];

/** Every plugin's pages with their routes, in the order that they are listed in. */
export function usePageEntries(): UseQueryResult<PageEntry[]> {
  return useRead(['pages'], () => api.GET('/api/pages'));
}
