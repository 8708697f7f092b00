import type { UseQueryResult } from '@tanstack/react-query';
import { api, type Schemas } from '../api/client';
import { useRead } from '../api/queries';

/** Also the check that this browser is signed in. */
export function useProfile(): UseQueryResult<Schemas['ProfileDto']> {
  return useRead(['profile'], () => api.GET('/api/profile'));
}
