import { chmod, chown } from 'node:fs/promises';
import { delimiter } from 'node:path';
import { startChild, tempFolder } from '../harness/index.js';
import type { Environment } from '../harness/scratch.js';

const NOBODY = 65_534;

export type Person = Awaited<ReturnType<typeof person>>;

/**
 * Someone with an empty folder and the machine's own Node, and not the one that npm put on this run's PATH.
 * Under root, `isPlainUser` makes it a user with no rights.
 */
export async function person({ isPlainUser = false } = {}) {
  const folder = await tempFolder();
  await chmod(folder, 0o755);
  const dropsRoot = isPlainUser && process.getuid?.() === 0;
  if (dropsRoot) await chown(folder, NOBODY, NOBODY);

  const path = process.env.PATH!.split(delimiter).filter((entry) => !entry.includes('node_modules'));
  const ofThisRun = Object.keys(process.env).filter((name) =>
    /^npm_(config_(cache|.*prefix|userconfig)|package_)/.test(name),
  );
  const base: Environment = {
    ...Object.fromEntries(ofThisRun.map((name) => [name, undefined])),
    ...(dropsRoot && { HOME: folder }),
    NODE_COMPILE_CACHE: undefined,
    PATH: path.join(delimiter),
    STEWARD_HOME: `${folder}/steward home`,
    npm_config_prefer_offline: 'true',
  };
  const asUser = dropsRoot ? ['setpriv', `--reuid=${NOBODY}`, `--regid=${NOBODY}`, '--clear-groups'] : [];

  const start = (command: string[], env: Environment = {}) =>
    startChild([...asUser, ...command], { ...base, ...env });

  /** Its standard output. It throws unless the command succeeds. */
  async function run(...command: string[]) {
    const child = start(command);
    if ((await child.exited) !== 0)
      throw new Error(`${command.join(' ')} failed:\n${child.stdout}\n${child.stderr}`);
    return child.stdout;
  }

  return { folder, start, run };
}
