import { api } from '../api/client';
import type { Key, Reply } from '../api/queries';

export interface PluginQuery {
  plugin: string;
  query: string;
  params: Record<string, string>;
}

/** It is outdated whenever the plugin has done some work. */
export function keyOfQuery({ plugin, query, params }: PluginQuery): Key {
  return ['plugin-query', plugin, query, params];
}

export function askQuery({ plugin, query, params }: PluginQuery): Reply<unknown> {
  return api.GET('/api/pages/{plugin}/{query}', {
    params: { path: { plugin, query } },
    querySerializer: () => new URLSearchParams(params).toString(),
  });
}
