import { homedir } from 'node:os';
import { resolve } from 'node:path';

export const MAX_PATH_LENGTH = 4_096;

export function absolutePath(given: string, workFolder: string): string {
  return resolve(workFolder, given.replace(/^~(?=\/|$)/, homedir));
}
