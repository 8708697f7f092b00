import { existsSync } from 'node:fs';
import { glob, readFile, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { Failure } from '../failure.js';
import { type Problem, problemsIn } from './import-rules.js';

const MAX_FILES = 10_000;
const MAX_FILE_MEBIBYTES = 16;

/** Reads a plugin's own code and SQL, and runs none of it. What was built is read only when there is no source. */
export async function checkPackage(folder: string): Promise<{ files: number; problems: Problem[] }> {
  if (!existsSync(join(folder, 'package.json'))) {
    throw new Failure('refused', `${folder} has no package.json. Give the folder of a plugin.`);
  }
  const skipped = existsSync(join(folder, 'src')) ? ['node_modules', 'dist'] : ['node_modules'];
  const exclude = (path: string): boolean => skipped.includes(basename(path));
  const files: string[] = [];
  for await (const file of glob('**/*.{ts,mts,cts,js,mjs,cjs,sql}', { cwd: folder, exclude })) {
    if (files.push(file) > MAX_FILES)
      throw new Failure('refused', `It has more than ${MAX_FILES} source files.`);
  }

  const problems: Problem[][] = [];
  for (const file of files.toSorted()) problems.push(await checkFile(folder, file));
  return { files: files.length, problems: problems.flat() };
}

async function checkFile(folder: string, file: string): Promise<Problem[]> {
  const stats = await stat(join(folder, file));
  if (!stats.isFile()) return [];
  if (stats.size > MAX_FILE_MEBIBYTES * 1024 * 1024) {
    return [
      {
        file,
        line: 1,
        message: `It is larger than the limit of ${MAX_FILE_MEBIBYTES} MiB, so it was not read.`,
      },
    ];
  }
  return problemsIn(file, await readFile(join(folder, file), 'utf8'));
}
