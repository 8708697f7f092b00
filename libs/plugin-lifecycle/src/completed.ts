import { isDeepStrictEqual } from 'node:util';
import type { PluginDescriptor } from '#libs/plugin-runtime';

/** A stored descriptor with the details of its work and its screens filled in. Its tools, areas and hosts stay as they were approved. */
export function completed(stored: PluginDescriptor, fresh: PluginDescriptor): PluginDescriptor {
  if (!isDeepStrictEqual(outlineOf(stored), outlineOf(fresh)))
    throw new Error('Its watchers or missions are not those that were approved.');
  const { edition, sentinels, sources, metrics, missions, ignored } = fresh;
  const agents = stored.agents.map((agent, index) => ({
    ...agent,
    missions: fresh.agents[index]?.missions ?? [],
  }));
  const { views, pages, queries, files, home, widgets, hasPreviews } = fresh;
  const screens = { views, pages, queries, files, home, widgets, hasPreviews };
  return { ...stored, ...screens, edition, sentinels, sources, metrics, missions, ignored, agents };
}

function outlineOf({ sentinels, sources, missions, agents }: PluginDescriptor): string[] {
  const everyMission = [...missions, ...agents.flatMap((agent) => agent.missions)];
  return [
    ...[...sentinels, ...sources].map(({ id, every }) => `${id} ${every}`),
    ...everyMission.map(({ id, cron }) => `${id} ${cron}`),
  ];
}
