import type { PluginRecord, Stage } from '#libs/plugin-store';
import { wideningsBeyondPermissions } from './overview.js';
import { isEnabledAfter, loweredAfter } from './succession.js';

export const REPLACES_EDIT = 'It replaces the PLUGIN.md that you edited in Steward.';

/** What the card of a hook plugin adds. */
export function hookWarnings(stage: Stage, installed: PluginRecord | undefined): string[] {
  const { hooks, pluginName: name } = stage.facts;
  if (!hooks?.set) return [];
  const isEnabled = isEnabledAfter(stage, installed);
  const warnings = [
    !isEnabled &&
      installed?.isEnabled !== false &&
      `Its PLUGIN.md says active: false, so it is installed disabled. Turn it on with: steward plugins enable ${name}`,
    isEnabled && installed?.isEnabled === false && 'Its PLUGIN.md now says active: true, so this enables it.',
    installed?.provenance.unedited !== undefined && REPLACES_EDIT,
    ...(installed ? wideningsBeyondPermissions(installed.package.hooks?.set ?? null, hooks.set) : []),
    ...(installed ? gatedAgain(stage, false, installed) : []),
  ];
  return warnings.filter((warning) => warning !== false);
}

export function gatedAgain(stage: Stage, isTrusted: boolean, installed: PluginRecord): string[] {
  const kept = loweredAfter(stage, isTrusted, installed);
  return installed.lowered
    .filter((id) => !kept.includes(id) && stage.facts.hooks?.set?.hooks.some((hook) => hook.id === id))
    .map((id) => `${stage.facts.pluginName}.${id} asks before it runs again, until you lower it anew.`);
}
