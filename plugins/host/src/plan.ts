import { realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { ToolRefusal } from 'steward-host/plugin';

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
  const folder = resolve(workFolder, cwd.replace(/^~(?=\/|$)/, homedir));
  const found = await stat(folder).catch(() => undefined);
  if (!found?.isDirectory())
    throw new ToolRefusal(`There is no folder at ${folder}. Give another cwd, or none.`);
  return { command, cwd: await realpath(folder), timeoutSeconds };
}

export function previewOf({ command, cwd, timeoutSeconds }: Plan): string {
  const folder = visible(cwd).replaceAll('\n', '\\n');
  return `Run in ${folder}, for up to ${timeoutSeconds} s:\n${visible(command)}`;
}

/** Spells out the characters that could hide or reorder part of a command on the owner's screen. */
function visible(text: string): string {
  return text.replaceAll(/(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (character) => {
    return `\\u{${character.codePointAt(0)?.toString(16)}}`;
  });
}
