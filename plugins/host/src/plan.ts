import { realpath, stat } from 'node:fs/promises';
import { ToolRefusal } from 'steward-host/plugin';
import { absolutePath } from './paths.js';
import { visible, visiblePath } from './visible.js';

const DEFAULT_TIMEOUT_SECONDS = 60;

/** Everything that the owner approves. */
export interface Plan {
  command: string;
  /** With its links followed, so that the approval is for the folder and not for a name that can move. */
  cwd: string;
  timeoutSeconds: number;
}

export async function planOf(
  input: Pick<Plan, 'command'> & Partial<Plan>,
  workFolder: string,
): Promise<Plan> {
  const { command, cwd = '.', timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = input;
  if (!command.trim()) throw new ToolRefusal('The command is empty.');
  const folder = absolutePath(cwd, workFolder);
  const found = await stat(folder).catch(() => undefined);
  if (!found?.isDirectory())
    throw new ToolRefusal(`There is no folder at ${folder}. Give another cwd, or none.`);
  return { command, cwd: await realpath(folder), timeoutSeconds };
}

export function previewOf({ command, cwd, timeoutSeconds }: Plan): string {
  return `Run in ${visiblePath(cwd)}, for up to ${timeoutSeconds} s:\n${visible(command)}`;
}
