import { mkdir, mkdtempDisposable, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { clean } from '#libs/kernel';
import type { Fault } from '#libs/plugin-guest';

export const FILE_LIMITS = { count: 30, characters: 200_000, depth: 5 };

const SEGMENT = /^\w[\w.-]{0,79}$/;
const TEXT_TYPES = ['py', 'ts', 'js', 'json', 'md', 'txt', 'csv'];
const NEVER_INSTALLED = /(^|\/)(node_modules|__pycache__)\/|^data\/|^settings\.json$/i;
/** Python obeys it on the first two lines, and in UTF-7 what reads as a comment can be code. */
const OTHER_ENCODING = /^([^\n]*\n)?[ \t\f]*#[^\n]*?coding[:=][ \t]*(?!utf-?8(?![\w.-]))[\w.-]/i;
/** What the scrubber leaves of a secret. */
const MASKED = /‹secret:[^›\n]{0,200}›/;

export const pluginFiles = z
  .array(z.object({ path: z.string().min(1).max(200), text: z.string() }))
  .min(1)
  .max(FILE_LIMITS.count)
  .refine(
    (files) => files.reduce((sum, { text }) => sum + text.length, 0) <= FILE_LIMITS.characters,
    `must have at most ${FILE_LIMITS.characters.toLocaleString('en')} characters in all`,
  );

export type PluginFile = z.infer<typeof pluginFiles>[number];

/** As they are stored, shown and installed: with plain line ends, so that a line to the reader is one to the interpreter. */
export function tidied(files: PluginFile[]): PluginFile[] {
  return files.map(({ path, text }) => ({
    path: clean(path).replace(/^\.\//, ''),
    text: clean(text)
      .replace(/^\uFEFF/, '')
      .replaceAll(/\r\n?/g, '\n'),
  }));
}

/** With none, the files are safe to write, and the owner can read all that would run. Give them as they are shown. */
export function faultsInFiles(files: PluginFile[]): Fault[] {
  const paths = files.map(({ path }) => path.toLowerCase());
  return files.flatMap(({ path, text }, index): Fault[] => {
    const fault = (problem: string, fix: string): Fault[] => [{ file: path, problem, fix }];
    const segments = path.split('/');
    const own = path.toLowerCase();
    if (segments.length > FILE_LIMITS.depth || !segments.every((segment) => SEGMENT.test(segment))) {
      const rule = `up to ${FILE_LIMITS.depth} parts of letters, digits, _, - and dots, none starting with a dot`;
      return fault('That is not a usable path.', `Give it from the plugin's folder, in ${rule}.`);
    }
    if (NEVER_INSTALLED.test(path))
      return fault('A proposal cannot have that file.', 'Move it, or leave it out.');
    if (!TEXT_TYPES.some((type) => path.endsWith(`.${type}`))) {
      return fault('It is not of a type that a proposal may have.', `Use one of: ${TEXT_TYPES.join(', ')}.`);
    }
    if (paths.indexOf(own) < index || paths.some((other) => other.startsWith(`${own}/`))) {
      return fault('Another file or folder has that path.', 'Give each file a path of its own.');
    }
    const [secret] = MASKED.exec(text) ?? [];
    if (secret) {
      return fault(
        `It holds ${secret}, which can be neither shown nor installed.`,
        'Take it out, and have the owner enter it as a setting.',
      );
    }
    const isDisguised = path.endsWith('.py') && OTHER_ENCODING.test(text);
    return isDisguised ? fault('It declares an encoding other than UTF-8.', 'Remove that line.') : [];
  });
}

/** Writes files without faults into a folder called `name`, for as long as `work` takes. */
export async function withFolder<T>(
  name: string,
  files: PluginFile[],
  work: (folder: string) => Promise<T>,
): Promise<T> {
  await using scratch = await mkdtempDisposable(join(tmpdir(), 'steward-proposal-'));
  const folder = join(scratch.path, name);
  for (const { path, text } of files) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text);
  }
  return await work(folder);
}
