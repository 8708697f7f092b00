import { readFile, realpath, stat } from 'node:fs/promises';
import { parse } from 'node:path';
import { defineTool, sha256Of, type StewardHost, ToolRefusal } from 'steward-host/plugin';
import { z } from 'zod';
import { absolutePath, MAX_PATH_LENGTH } from './paths.js';
import { visiblePath } from './visible.js';

/** The library's own limits. */
const MAX_MEBIBYTES = 25;
const MAX_NAME_LENGTH = 200;
const MAX_EXTENSION_LENGTH = 20;

export const shareFile = defineTool({
  name: 'host.share_file',
  description: 'Send the owner a file from their machine with your answer, once they approve.',
  tier: 'gated',
  input: z.object({ path: z.string().min(1).max(MAX_PATH_LENGTH) }),

  async describe(input, { steward }) {
    const { path, bytes } = await load(input.path, steward);
    return {
      envelope: { path, sha256: sha256Of(bytes) },
      preview: `Copy to Files, and send with the answer:\n${visiblePath(path)} (${bytes.length.toLocaleString('en')} bytes)`,
    };
  },

  async execute(input, { steward }) {
    const { path, bytes } = await load(input.path, steward);
    const { lookup } = await import('mime-types');
    const { name, ext } = parse(path);
    const file = await steward.files?.save({
      bytes,
      mime: lookup(path) || 'application/octet-stream',
      version: { base: name.slice(0, MAX_NAME_LENGTH), ext: ext.slice(0, MAX_EXTENSION_LENGTH) },
    });
    return { fileId: file?.id, filename: file?.filename };
  },
});

async function load(given: string, steward: StewardHost): Promise<{ path: string; bytes: Buffer }> {
  const path = absolutePath(given, steward.dir.path);
  const found = await stat(path).catch(() => undefined);
  if (!found?.isFile()) throw new ToolRefusal(`There is no file at ${path}.`);
  if (found.size === 0) throw new ToolRefusal(`The file ${path} is empty.`);
  if (found.size > MAX_MEBIBYTES * 1024 * 1024) {
    throw new ToolRefusal(`The file ${path} is larger than the limit of ${MAX_MEBIBYTES} MiB.`);
  }
  const bytes = await readFile(path);
  const text = bytes.toString();
  if (steward.scrub(text) !== text) {
    throw new ToolRefusal(`The file ${path} holds one of Steward's secrets, so it cannot be shared.`);
  }
  return { path: await realpath(path), bytes };
}
