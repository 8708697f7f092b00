import type { QueryFunction, UseQueryResult } from '@tanstack/react-query';
import { api, bodyOf, type Schemas } from '../api/client';
import { type Key, useRead } from '../api/queries';

export interface PluginQuery {
  plugin: string;
  query: string;
  params: Record<string, string>;
}

/** It is outdated whenever the plugin has done some work. A read that is dropped gives its connection back. */
export function readingOf({ plugin, query, params }: PluginQuery): { queryKey: Key; queryFn: QueryFunction } {
  return {
    queryKey: ['plugin-query', plugin, query, params],
    queryFn: ({ signal }) =>
      bodyOf(
        api.GET('/api/pages/{plugin}/{query}', {
          params: { path: { plugin, query } },
          querySerializer: () => new URLSearchParams(params).toString(),
          signal,
        }),
      ),
  };
}

/** A plugin's pages, and what it declares of its queries. */
export function usePluginPages(plugin: string): UseQueryResult<Schemas['PluginPagesDto']> {
  return useRead(['pages', plugin], () => api.GET('/api/pages/{plugin}', { params: { path: { plugin } } }));
}
