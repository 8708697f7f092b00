import { posix } from 'node:path';
import type { Fault } from '#libs/plugin-guest';
import type { Tree } from '../layout/tree.js';
import { databaseAccessIn } from './database-access.js';

const MEBIBYTE = 2 ** 20;
const MAX_SCRIPT_MEBIBYTES = 1;
const MAX_TOTAL_MEBIBYTES = 32;

/** Reads every Python file of a plugin for direct access to a database. */
export async function screenScripts(tree: Tree): Promise<Fault[]> {
  const faults: Fault[][] = [];
  let total = 0;
  for (const file of tree.paths.filter((path) => path.endsWith('.py'))) {
    const size = await tree.sizeOf(file);
    total += size;
    if (total > MAX_TOTAL_MEBIBYTES * MEBIBYTE) {
      const problem = `Its Python files take more than ${MAX_TOTAL_MEBIBYTES} MiB.`;
      return [{ file: './', problem, fix: 'Install large packages for Python itself, outside the plugin.' }];
    }
    if (size > MAX_SCRIPT_MEBIBYTES * MEBIBYTE) {
      faults.push([{ file, problem: `It is larger than ${MAX_SCRIPT_MEBIBYTES} MiB.`, fix: 'Split it up.' }]);
    } else {
      faults.push(databaseAccessIn(file, await tree.read(file), hasDbModule(tree, file)));
    }
  }
  return faults.flat();
}

/** Where Python would look for it: beside the script, and in scripts/. */
function hasDbModule(tree: Tree, script: string): boolean {
  return [posix.dirname(script), 'scripts']
    .map((folder) => posix.join(folder, 'db'))
    .some((module) => tree.has(`${module}.py`) || tree.childrenOf(module).length > 0);
}
