import type { UseQueryResult } from '@tanstack/react-query';
import { api, type Schemas } from '../api/client';
import { useRead } from '../api/queries';

export type Target = Schemas['ReflectionTargetDto'];

export const TARGET_NAMES: Record<Target['target'], string> = {
  morning: 'Morning',
  afternoon: 'Afternoon',
  inner_monologue: 'Inner monologue',
  deep: 'Deep',
};

export function useOverview(): UseQueryResult<Schemas['ReflectionOverviewDto']> {
  return useRead(['reflection', 'overview'], () => api.GET('/api/reflection'));
}

export function byTarget({ target }: Target): { params: { path: Pick<Target, 'target'> } } {
  return { params: { path: { target } } };
}
