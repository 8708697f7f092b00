import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { decodeText, isFile } from '../files.js';
import { isLayout } from '../layout/detect.js';
import { entryOf } from '../package-facts.js';
import { readPackageJson } from '../package-json.js';
import { MANIFEST_FILE } from '../spellings.js';
import { MAX_MANIFEST_BYTES } from './front-matter.js';

/** It has a PLUGIN.md, and not merely as a page of notes beside a plugin of another format. */
export async function isHookPlugin(folder: string): Promise<boolean> {
  if (!(await isFile(join(folder, MANIFEST_FILE)))) return false;
  if (/^hooks\s*:/m.test(await readManifestText(folder))) return true;
  const json = await readPackageJson(folder, folder).catch(() => undefined);
  const entry = json && (await entryOf(folder, json, folder).catch(() => undefined));
  return entry === undefined && !(await isLayout(folder));
}

/** Of a file over the limit, only enough to tell that it is, in any encoding. */
export async function readManifestText(folder: string): Promise<string> {
  const end = 4 * MAX_MANIFEST_BYTES;
  return decodeText(await buffer(createReadStream(join(folder, MANIFEST_FILE), { end })));
}
