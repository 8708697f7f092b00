import type { PluginDescriptor } from '#libs/plugin-runtime';
import { PLUGIN_USE_WORDS, pluginUsesChange } from '#libs/plugin-sdk';
import type { Claims, DataOwner, Ledger, Stage } from '#libs/plugin-store';
import { hookWideningsOf } from './hooks/overview.js';

/** What the owner has to approve a second time, since the card did not say it. */
export function differencesOf(stage: Stage, manifest: PluginDescriptor, { data }: Ledger): string[] {
  const differences = stage.claims ? claimDifferences(stage.claims, manifest) : [];
  const former = data.get(manifest.name);
  if (!former || !isStrangerTo(former, stage)) return differences;
  const whose = former.packageName === stage.facts.packageName ? 'your own copy of' : 'the package';
  return [
    ...differences,
    `It takes over the tables, files and grants that ${whose} ${former.packageName} had as ${manifest.name}.`,
  ];
}

/** Anyone can publish under the name of a package that so far came from the owner's own disk. */
export function isStrangerTo(former: DataOwner, { facts, source }: Stage): boolean {
  return former.packageName !== facts.packageName || (source.kind === 'registry' && !former.isFromRegistry);
}

/** Where a new version reaches further than the one that is installed. */
export function wideningsOf(before: PluginDescriptor, after: PluginDescriptor): string[] {
  const { added } = pluginUsesChange(before.uses, after.uses);
  const known = new Set(before.network.map(({ host }) => host));
  const asked = new Set(before.tools.filter(({ tier }) => tier === 'gated').map(({ name }) => name));
  const hosts = after.network.filter(({ host }) => !known.has(host));
  const tools = after.tools.filter(({ name, tier }) => tier === 'auto' && asked.has(name));
  return [
    ...(after.hookSet
      ? hookWideningsOf(before.hookSet, after.hookSet)
      : added.map((use) => `It now ${PLUGIN_USE_WORDS[use]}.`)),
    ...hosts.map(({ host }) => `It now reaches ${host}.`),
    ...tools.map(({ name }) => `${name} no longer asks before it runs.`),
  ];
}

function claimDifferences({ file, schemas, hosts }: Claims, manifest: PluginDescriptor): string[] {
  const reached = manifest.network.map(({ host }) => host);
  const [claimed = null] = schemas ?? [];
  const owned = manifest.schema;
  return [
    ...(schemas && claimed !== owned
      ? [`${file} gives its schema as ${claimed ?? 'none'}, and the manifest as ${owned ?? 'none'}.`]
      : []),
    ...reached
      .filter((host) => !hosts.includes(host))
      .map((host) => `It reaches ${host}, which ${file} does not mention.`),
    ...hosts
      .filter((host) => !reached.includes(host))
      .map((host) => `${file} mentions ${host}, which the manifest does not declare.`),
  ];
}
