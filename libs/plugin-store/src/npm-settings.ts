import NpmConfig from '@npmcli/config';
import definitions from '@npmcli/config/lib/definitions/index.js';
import which from 'which';
import { inheritedEnvironment } from '#libs/kernel';

/**
 * The owner's registries, credentials, proxy and certificates, as `npm install --global` reads them: from
 * the environment, the user's .npmrc and the global one, and never from a package's own.
 */
export async function npmSettings(): Promise<Record<string, unknown>> {
  const reader = new NpmConfig({
    ...definitions,
    env: inheritedEnvironment(),
    argv: ['node', 'npm', '--global'],
    npmPath: import.meta.dirname,
    // The global .npmrc is found from here, and Steward may be running on a copy of Node of its own.
    execPath: (await which('npm', { nothrow: true })) ?? process.execPath,
  });
  await reader.load();
  return reader.flat;
}
