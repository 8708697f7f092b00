import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, bodyOf, type Schemas } from '../api/client';
import type { Key } from '../api/queries';

export type Agent = Schemas['AgentDto'];

export function useAgents(): UseQueryResult<Agent[]> {
  // Every avatar reads this list, and each would otherwise fetch it again when it appears.
  return useQuery({
    queryKey: ['agents'] satisfies Key,
    queryFn: () => bodyOf(api.GET('/api/agents')),
    staleTime: 2_000,
  });
}

export function useAgent(id: string): Agent | undefined {
  return useAgents().data?.find((agent) => agent.id === id);
}

/** An agent that was deleted goes by its id. */
export function useAgentName(): (id: string) => string {
  const { data: agents } = useAgents();
  return (id) => (id === 'owner' ? 'You' : (agents?.find((agent) => agent.id === id)?.name ?? id));
}
