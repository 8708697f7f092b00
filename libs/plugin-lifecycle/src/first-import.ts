import { messageOf, Refusal } from '#libs/kernel';
import type { PluginDescriptor, Sandbox } from '#libs/plugin-runtime';
import { FaultyPlugin, hashTree, type Stage } from '#libs/plugin-store';
import { describeFiles } from './describe-files.js';
import { refuseMismatch } from './rules.js';

/** Runs a stage's code for the first time, to read its manifest. The files must be as staged, before and after. */
export async function importStage(
  sandbox: Sandbox,
  stage: Stage,
  folder: string,
  isTrusted: boolean,
): Promise<PluginDescriptor> {
  const { packageName } = stage.facts;
  const refuseChange = async (when: string): Promise<void> => {
    if ((await hashTree(folder)) === stage.treeHash) return;
    throw new Refusal('conflict', `The files of ${packageName} changed ${when}, so it is refused.`);
  };

  if (isTrusted && stage.source.kind === 'proposal') {
    throw new Refusal('invalid', `An agent wrote ${packageName}, so it cannot be trusted.`);
  }
  await refuseChange('while it waited');
  const descriptor = await describeFiles(sandbox, folder, stage, isTrusted).catch((error) => {
    if (error instanceof FaultyPlugin) throw error;
    const reasons = [messageOf(error), ...stage.missing.slice(0, 3)];
    throw new Refusal('invalid', `${packageName} could not be loaded. ${reasons.join(' ')}`);
  });
  await refuseChange('while it was imported');
  refuseMismatch(stage, descriptor);
  return descriptor;
}
