import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import type { Loader } from 'esbuild';
import { LAYOUT_SDKS } from '#libs/plugin-guest';
import type { Tree } from './tree.js';

export const LOADERS = new Map<string, Loader>([
  ['.ts', 'ts'],
  ['.mts', 'ts'],
  ['.js', 'js'],
  ['.mjs', 'js'],
  ['.json', 'json'],
]);

const RELATIVE = /^\.\.?(\/|$)/;

export type Resolution =
  | { kind: 'own'; file: string }
  /** The plugin's process supplies it. */
  | { kind: 'provided' }
  | { kind: 'refused'; problem: string; fix: string };

/** Decides from the list of the plugin's files alone, so no import can make the compiler look anywhere else. */
export function resolveImport(specifier: string, importer: string, tree: Pick<Tree, 'has'>): Resolution {
  const refused = (why: string, fix: string): Resolution => ({
    kind: 'refused',
    problem: `It imports "${specifier}", ${why}.`,
    fix,
  });
  if (isProvided(specifier)) return { kind: 'provided' };
  if (!RELATIVE.test(specifier)) return refused('which a layout plugin may not', fixForBare(specifier));

  const path = posix.join(posix.dirname(importer), specifier);
  if (path.split('/')[0] === '..')
    return refused("which is outside the plugin's folder", 'Copy it into src/.');
  const file = candidatesFor(path).find((candidate) => tree.has(candidate));
  if (!file) return refused('which is not among its files', 'Correct the path, or add the file.');
  if (LOADERS.has(posix.extname(file))) return { kind: 'own', file };
  return refused('which is not code', `Import only ${[...LOADERS.keys()].join(', ')} files.`);
}

function isProvided(specifier: string): boolean {
  return (
    specifier === 'zod' ||
    LAYOUT_SDKS.includes(specifier) ||
    (specifier.startsWith('node:') && isBuiltin(specifier))
  );
}

function fixForBare(specifier: string): string {
  const sdk = LAYOUT_SDKS.find((name) => specifier.startsWith(name.split('/')[0] ?? name));
  if (specifier.startsWith('zod/')) return 'Import from "zod" itself.';
  if (isBuiltin(specifier)) return `Write "node:${specifier}".`;
  if (sdk && specifier.endsWith('/testing')) return 'Import that only in tests, under src/tools/__tests__/.';
  if (sdk) return `Import from "${sdk}".`;
  return 'Import only the SDK, zod, node: modules, and your own files by relative path.';
}

/** As TypeScript reads a path: `./a.js` may mean `a.ts`, and the extension may be left out. */
function candidatesFor(path: string): string[] {
  const completed = ['.ts', '.js'].flatMap((extension) => [
    path + extension,
    posix.join(path, `index${extension}`),
  ]);
  return [path, path.replace(/\.(m?)js$/, '.$1ts'), ...completed];
}
