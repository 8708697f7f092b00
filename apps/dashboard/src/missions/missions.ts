import { useAgentName } from '../agents/use-agents';
import type { Schemas } from '../api/client';

export type Mission = Schemas['MissionDto'];

export const IF_MISSED: Record<Mission['misfirePolicy'], string> = {
  coalesce: 'Run once, covering all that was missed',
  'latest-only': 'Run once, for the latest only',
  'skip-after-deadline': 'Skip it once it is too late',
};

export function pathOf({ id }: { id: string }): string {
  return `/missions/${encodeURIComponent(id)}`;
}

export function useRunnerName({ agentId, agentRole }: Mission): string {
  const nameOf = useAgentName();
  return agentId ? nameOf(agentId) : `Whoever has the role ${agentRole}`;
}
