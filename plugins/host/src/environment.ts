import { homedir } from 'node:os';
import { join } from 'node:path';

const PROGRAM_FOLDERS = [
  '/opt/homebrew/bin',
  '/usr/local/sbin',
  '/usr/local/bin',
  '/usr/sbin',
  '/usr/bin',
  '/sbin',
  '/bin',
];

/** Written out and not filtered from the server's own, since no filter knows every name that a key can have. */
export function cleanEnvironment(timezone: string): Record<string, string> {
  return {
    PATH: [join(homedir(), '.local/bin'), ...PROGRAM_FOLDERS].join(':'),
    HOME: homedir(),
    LANG: 'C.UTF-8',
    TERM: 'dumb',
    TZ: timezone,
  };
}
