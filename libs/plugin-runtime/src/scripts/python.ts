import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { z } from 'zod';
import { clip, inheritedEnvironment, lastLine, messageOf } from '#libs/kernel';
import { firstProgram } from '../sandbox/probe.js';

const TIMEOUT_MS = 10_000;
const OLDEST_MINOR = 10;
const FIX = `Install Python 3.${OLDEST_MINOR} or later, or set STEWARD_PYTHON to its path, and restart Steward.`;

const QUESTION = `
import json, os, site, sys
links, path = [], sys.executable
while os.path.islink(path):
  links.append(path)
  path = os.path.normpath(os.path.join(os.path.dirname(path), os.readlink(path)))
print(json.dumps({
  "path": sys.executable, "realPath": os.path.realpath(sys.executable), "links": links,
  "prefixes": [sys.prefix, sys.base_prefix], "packages": site.getsitepackages(), "version": sys.version_info[:2],
}))`;

const python = z.object({
  path: z.string(),
  realPath: z.string(),
  /** Each link on the way from the one to the other. */
  links: z.array(z.string()),
  /** Its own, and that of the installation which a virtual environment was made from. */
  prefixes: z.array(z.string()),
  /** Debian's pip installs into a folder that is under neither. */
  packages: z.array(z.string()),
  version: z.tuple([z.int(), z.int()]),
});

export type Python = z.infer<typeof python>;

/** What is on the path may be a version manager's shim, so it is asked which program it stands for. */
export async function findPython(candidates: string[]): Promise<Python> {
  const program = await firstProgram(candidates);
  if (!program) throw new Error(`Hook plugins need Python, and it was not found. ${FIX}`);
  const found = await ask(program).catch((cause: unknown) => {
    const lastWords = clip(lastLine(messageOf(cause)), 200);
    throw new Error(`${program} does not work as Python (${lastWords}). ${FIX}`, { cause });
  });
  const [major, minor] = found.version;
  if (minor < OLDEST_MINOR)
    throw new Error(`${program} is Python ${major}.${minor}, which is too old. ${FIX}`);
  return found;
}

async function ask(program: string): Promise<Python> {
  const options = { env: inheritedEnvironment(), timeout: TIMEOUT_MS };
  const { stdout } = await promisify(execFile)(program, ['-I', '-c', QUESTION], options);
  return python.parse(JSON.parse(stdout));
}
