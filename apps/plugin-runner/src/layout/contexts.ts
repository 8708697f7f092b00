import { type Collection, collectionOf, readerOf } from '#libs/collections';
import { type ApprovalContext, type PluginConfig, type ToolContext, toolErrors } from '#libs/layout-sdk';
import { describeIssues, type StewardHost } from '#libs/plugin-sdk';
import type { ToolsetAreas, TurnArea } from '#libs/plugin-wire';

/** Only a convenience for the author: it is the host that refuses a write or a request in an approval's name. */
export async function approvalContextOf(config: PluginConfig, host: StewardHost): Promise<ApprovalContext> {
  const areas = areasOf(host);
  const readers = collectionsOf(config, areas).map(([name, collection]) => [name, readerOf(collection)]);
  return { ...(await settingsOf(config, areas.turn)), storage: Object.fromEntries(readers) };
}

export async function toolContextOf(config: PluginConfig, host: StewardHost): Promise<ToolContext> {
  const areas = areasOf(host);
  const { turn } = areas;
  const [settings, { granted, ...facts }] = await Promise.all([settingsOf(config, turn), turn.facts()]);
  return {
    ...settings,
    storage: Object.fromEntries(collectionsOf(config, areas)),
    err: toolErrors,
    turn: { ...facts, isGranted: (tool) => granted.includes(tool.replace('::', '.')) },
    workUnits: { find: (reference) => turn.findWorkUnit(reference) },
  };
}

/** The host gives these areas to every plugin whose descriptor has a toolset. */
function areasOf(host: StewardHost): StewardHost & ToolsetAreas {
  return host as StewardHost & ToolsetAreas;
}

function collectionsOf(
  { storage }: PluginConfig,
  { records, plugin }: StewardHost & ToolsetAreas,
): [string, Collection][] {
  return Object.entries(storage).map(([name, schema]) => [name, collectionOf(name, schema, records, plugin)]);
}

/** A plugin that declares no settings has no such key in its context. */
async function settingsOf(config: PluginConfig, turn: TurnArea): Promise<{ settings: unknown }> {
  if (!config.settings) return {} as { settings: undefined };
  const { data: settings, error } = await config.settings.safeParseAsync(await turn.settings());
  if (error)
    throw new Error(
      `Its settings are not valid: ${describeIssues(error)}. The owner can set them with: steward agents defaults`,
    );
  return { settings };
}
