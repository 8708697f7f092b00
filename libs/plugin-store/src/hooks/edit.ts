import { cp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal } from '#libs/kernel';
import type { PluginRecord } from '../record.js';
import { MANIFEST_FILE } from '../spellings.js';
import type { Contents } from '../stage.js';
import { hashTree } from '../tree-hash.js';
import { readManifestText } from './detect.js';
import { FrontMatter } from './front-matter.js';
import { hookContentsOf } from './read-folder.js';

export interface Edit {
  name: string;
  record: PluginRecord;
  /** Where the record's files are. */
  from: string;
  text: string;
}

/** An installed PLUGIN.md, with `active` as the record has it. The file itself has to stay as it was approved. */
export async function manifestAsItStands(folder: string, { isEnabled }: PluginRecord): Promise<string> {
  const text = await readManifestText(folder);
  return new FrontMatter(text).withActive(isEnabled);
}

/** Puts a copy of an installed plugin into `folder`, with another PLUGIN.md, and reads it. */
export async function assembleEdit({ name, record, from, text }: Edit, folder: string): Promise<Contents> {
  const { source, integrity, publisher, treeHash } = record.provenance;
  await cp(from, folder, { recursive: true, verbatimSymlinks: true });
  // Or saving would approve whatever else had changed.
  if ((await hashTree(folder)) !== treeHash) {
    throw new Refusal(
      'conflict',
      `The files in ${from} have changed since you approved them. Install the plugin again.`,
    );
  }
  await writeFile(join(folder, MANIFEST_FILE), text);
  const contents = await hookContentsOf(folder, source, { installedAs: name });
  return { ...contents, claims: null, integrity, publisher, treeHash: await hashTree(folder) };
}
