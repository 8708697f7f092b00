import { join } from 'node:path';
import { stringify } from 'yaml';
import { tryInstall } from './layout.js';
import { writeFolder } from './packages.js';
import { describeWith } from './programs.js';
import { tempFolder } from './scratch.js';

type Server = Parameters<typeof tryInstall>[0];

const PREAMBLE = `import json, os, sys, time
from steward_plugin import *
hook, client = read_hook(), PluginClient()
`;

/** For a suite that runs confined hooks. */
export function describeHooks(name: string, suite: () => void) {
  describeWith('python3')(name, () => describeWith('bwrap')('confined', suite));
}

/** A hook's `code` becomes a script of its own, in which `hook`, `client` and the SDK are at hand. */
export async function writeHooks(
  name: string,
  hooks: ({ code: string } & Record<string, unknown>)[],
  more: object = {},
) {
  const declared = hooks.map(({ code: _code, ...hook }, index) => ({
    description: 'For a test.',
    entry: `scripts/h${index}.py`,
    ...hook,
  }));
  const manifest = { name, version: '1.0.0', description: 'For a test.', hooks: declared, ...more };
  const scripts = hooks.map(({ code }, index) => [`scripts/h${index}.py`, PREAMBLE + code]);
  const files = { 'PLUGIN.md': `---\n${stringify(manifest)}---\n`, ...Object.fromEntries(scripts) };
  return writeFolder(files, join(await tempFolder(), 'café hooks', name));
}

export async function installHooks(server: Server, ...plugin: Parameters<typeof writeHooks>) {
  const folder = await writeHooks(...plugin);
  const { body } = await tryInstall(server, folder);
  if (body.plugin?.state !== 'ok') throw new Error(body.message ?? JSON.stringify(body));
  return folder;
}
