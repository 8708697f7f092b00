import type { PluginDescriptor } from '#libs/plugin-runtime';
import type { PluginRecord, Stage } from '#libs/plugin-store';
import { canBeLowered, hookWideningsOf } from './overview.js';

/* What a new version of a hook plugin inherits from the one that is installed. */

type Candidate = Pick<Stage, 'facts' | 'source' | 'isEdit'>;

/** `active` decides at the first install, and whenever the owner has changed it. Otherwise the plugin stays as it is. */
export function isEnabledAfter({ facts, source, isEdit }: Candidate, installed?: PluginRecord): boolean {
  const isActive = facts.hooks?.isActive;
  if (!installed) return isActive ?? true;
  const isChangedByOwner =
    isEdit || (source.kind === 'directory' && uneditedOf(installed).isActive !== isActive);
  return isChangedByOwner ? (isActive ?? installed.isEnabled) : installed.isEnabled;
}

/** The owner lowered a callable for the code and the permissions that they saw, and for no others. */
export function loweredAfter(
  { facts, source, isEdit }: Candidate,
  isTrusted: boolean,
  installed?: PluginRecord,
): string[] {
  // An agent's proposal starts with nothing that the owner had allowed.
  if (source.kind === 'proposal' && !isEdit) return [];
  const [before, after] = [installed?.package.hooks, facts.hooks];
  if (!installed || !before?.set || !after?.set) return [];
  const hosts = new Set(installed.package.network.map(({ host }) => host));
  const isWider =
    (isTrusted && !installed.isTrusted) ||
    facts.network.some(({ host }) => !hosts.has(host)) ||
    hookWideningsOf(before.set, after.set).length > 0;
  if (isWider || before.codeHash !== after.codeHash) return [];

  const entries = new Map(before.set.hooks.map(({ id, entry }) => [id, entry]));
  return after.set.hooks
    .filter(
      (hook) =>
        installed.lowered.includes(hook.id) && canBeLowered(hook) && entries.get(hook.id) === hook.entry,
    )
    .map(({ id }) => id);
}

export function withLowered(descriptor: PluginDescriptor, lowered: string[]): PluginDescriptor {
  const hooks = descriptor.hookSet?.hooks.filter((hook) => canBeLowered(hook) && lowered.includes(hook.id));
  const names = new Set(hooks?.map(({ id }) => `${descriptor.name}.${id}`));
  const tools = descriptor.tools.map((tool) =>
    names.has(tool.name) ? { ...tool, tier: 'auto' as const } : tool,
  );
  return { ...descriptor, tools };
}

/** What the plugin's source held when it was last installed. An edit leaves that as it was. */
export function uneditedOf({
  provenance,
  package: facts,
}: PluginRecord): NonNullable<PluginRecord['provenance']['unedited']> {
  return provenance.unedited ?? { treeHash: provenance.treeHash, isActive: facts.hooks?.isActive ?? true };
}
