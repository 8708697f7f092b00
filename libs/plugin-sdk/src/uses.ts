/** The areas of the host that a plugin has only if it asks for them, in the order of the install card. */
export const PLUGIN_USES = [
  'http',
  'accounts',
  'files',
  'files:library',
  'memory',
  'proposals',
  'schedule',
  'secrets',
  'owner:notify',
  'owner:channel',
  'owner:places',
  'assets',
] as const;

/** An area of the host that a plugin has only if it asks for it. */
export type PluginUse = (typeof PLUGIN_USES)[number];

/** What the owner reads on the install card for each area. */
export const PLUGIN_USE_WORDS: Readonly<Record<PluginUse, string>> = {
  http: 'sends web requests',
  accounts: 'uses a model account you pick',
  files: 'keeps files in your Files library',
  'files:library': 'reads every file in your Files library',
  memory: 'reads and writes memory as the agent that calls it',
  proposals: 'proposes rules',
  schedule: 'starts agent runs by itself',
  secrets: 'fills secrets you bind to it',
  'owner:notify': 'can send you messages when you are away',
  'owner:channel': 'adds a way for Steward to reach you',
  'owner:places': 'reads your places (Home, Work…) and their addresses',
  assets: 'keeps small images it fetched, like logos',
};

/** Whether the value names an area that this host knows. */
export function isPluginUse(value: unknown): value is PluginUse {
  return PLUGIN_USES.some((use) => use === value);
}

/**
 * Checks a list of areas, and answers it without repeats, in the order of `PLUGIN_USES`. An absent list is
 * an empty one. `where` names the list in the message.
 */
export function parsePluginUses(
  value: unknown,
  where: string,
): { ok: true; uses: PluginUse[] } | { ok: false; message: string } {
  const entries = value ?? [];
  if (!Array.isArray(entries)) return { ok: false, message: `${where} must be a list, such as ["http"].` };
  const unknown = entries.findIndex((entry) => !isPluginUse(entry));
  if (unknown === -1) return { ok: true, uses: inOrder(entries) };
  return {
    ok: false,
    message: `${where} names ${JSON.stringify(entries[unknown])}, which is not an area. The areas are: ${PLUGIN_USES.join(', ')}.`,
  };
}

/** The areas that a new version asks for in addition, and those that it gives up. */
export function pluginUsesChange(
  before: readonly PluginUse[],
  after: readonly PluginUse[],
): { added: PluginUse[]; removed: PluginUse[] } {
  return {
    added: inOrder(after).filter((use) => !before.includes(use)),
    removed: inOrder(before).filter((use) => !after.includes(use)),
  };
}

/** A sentence when a manifest and its package.json ask for different areas. */
export function pluginUsesMismatch(
  plugin: string,
  manifestUses: readonly PluginUse[],
  packageUses: readonly PluginUse[],
): string | undefined {
  const [inManifest, inPackage] = [manifestUses, packageUses].map((uses) => inOrder(uses).join(', '));
  if (inManifest === inPackage) return undefined;
  return `The manifest of ${plugin} uses [${inManifest}], but its package.json lists [${inPackage}]. The two must match.`;
}

function inOrder(uses: readonly unknown[]): PluginUse[] {
  return PLUGIN_USES.filter((use) => uses.includes(use));
}
