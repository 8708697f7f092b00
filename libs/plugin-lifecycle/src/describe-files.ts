import { describeLayout, type PluginDescriptor, type Sandbox } from '#libs/plugin-runtime';
import { FaultyPlugin, readSkills, type Stage, tidyFaults } from '#libs/plugin-store';
import { describeHooks } from './hooks/describe-hooks.js';
import { packageAt } from './recorded.js';

/** Imports a package of any format. A layout or hook plugin is refused for the faults known before and those found now. */
export async function describeFiles(
  sandbox: Sandbox,
  folder: string,
  { facts, faults: known }: Pick<Stage, 'facts' | 'faults'>,
  isTrusted: boolean,
): Promise<PluginDescriptor> {
  // What will be refused anyway is never run unconfined.
  const pkg = packageAt(folder, facts, isTrusted && known.length === 0);
  if (facts.format === 'manifest') return sandbox.describe(pkg);
  if (facts.format === 'hooks') {
    // Trust only decides which imports are minded. The check itself is always confined.
    return (await describeHooks(sandbox, { ...pkg, isTrusted }, facts.packageName, known)).descriptor;
  }

  const { version, description, uses, network, untrusted } = facts;
  const name = facts.pluginName ?? facts.packageName;
  const declared = { name, version, description, uses, network, untrusted, skills: await readSkills(folder) };
  const { descriptor, faults } = await describeLayout(sandbox, pkg, declared);
  if (descriptor && known.length === 0) return descriptor;
  throw new FaultyPlugin(name, tidyFaults([...known, ...faults]));
}
