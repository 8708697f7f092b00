import { namingFault } from './tool-descriptor.js';
import { type MissionDescriptor, watcherIdOf } from './work-descriptors.js';

interface Work {
  name: string;
  requires: Record<string, string>;
  exports: string[];
  sentinels: { id: string }[];
  sources: { id: string }[];
  metrics: { id: string }[];
  missions: MissionDescriptor[];
  agents: { missions: MissionDescriptor[] }[];
}

/** What is wrong, by field, with a plugin's watchers, metrics and missions taken together. */
export function faultsOfWork(plugin: Work): Record<string, string | undefined> {
  const { name, sentinels, sources, metrics, missions, agents } = plugin;
  const watcherIds = [...sentinels, ...sources].map(({ id }) => watcherIdOf(name, id));
  const metricIds = metrics.map(({ id }) => id);
  return {
    'sentinels and sources': namingFault(name, watcherIds),
    metrics: namingFault(name, metricIds),
    missions: faultOfMissions(plugin, missions),
    agents: agents.map((agent) => faultOfMissions(plugin, agent.missions)).find(Boolean),
  };
}

function faultOfMissions(plugin: Work, missions: MissionDescriptor[]): string | undefined {
  const seen = new Set<string>();
  for (const mission of missions) {
    const fault = seen.has(mission.id) ? 'is there twice' : faultOfMission(plugin, mission);
    if (fault) return `the mission ${mission.id} ${fault}`;
    seen.add(mission.id);
  }
  return undefined;
}

function faultOfMission(plugin: Work, { prompt, context }: MissionDescriptor): string | undefined {
  if (prompt === undefined) return 'has no prompt';
  if (!context || Object.hasOwn(plugin.requires, context.plugin)) return undefined;
  if (context.plugin !== plugin.name)
    return `takes its context from ${context.plugin}, which ${plugin.name} does not require`;
  if (plugin.exports.includes(context.export)) return undefined;
  return `takes its context from ${context.export}, which ${plugin.name} does not export`;
}
