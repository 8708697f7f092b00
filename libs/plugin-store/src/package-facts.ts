import { isAbsolute, join, normalize } from 'node:path';
import semver from 'semver';
import { z } from 'zod';
import { clip, describeIssues, Refusal } from '#libs/kernel';
import { authorOfPackageJson, hostApiProblem, parsePluginUses, PLUGIN_NAME } from '#libs/plugin-sdk';
import { isFile } from './files.js';
import type { PackageJson } from './package-json.js';
import { PACKAGE_KEYS } from './spellings.js';
import type { PackageFacts } from './stage.js';

const MAX_REQUIREMENTS = 8;
const MAX_CONDITION_DEPTH = 8;
const CONDITIONS = new Set(['node', 'import', 'module-sync', 'default']);

const pluginName = z.string().regex(PLUGIN_NAME, 'must be a lower-case name, such as weather');

const requirements = z
  .record(
    pluginName,
    z
      .string()
      .max(100)
      .refine((range) => semver.validRange(range) !== null, 'must be a version range, such as ^1.2.0'),
  )
  .refine((ranges) => Object.keys(ranges).length <= MAX_REQUIREMENTS, `may name ${MAX_REQUIREMENTS} plugins`)
  .default({});

const declarations = z.object({
  name: pluginName.optional(),
  manifest: z.string().min(1).max(100).optional(),
  hostApi: z.string().max(40).optional(),
  uses: z.unknown().optional(),
  requires: requirements,
  optional: requirements,
});

/** What a package says of itself, read without running any of it. */
export async function factsOf(folder: string, json: PackageJson, label: string): Promise<PackageFacts> {
  const key = PACKAGE_KEYS.find((spelling) => json[spelling] !== undefined) ?? PACKAGE_KEYS[0];
  const where = `In the package.json of ${label}, ${key}`;
  const parsed = declarations.safeParse(json[key] ?? {});
  if (!parsed.success) throw new Refusal('invalid', `${where} is wrong: ${describeIssues(parsed.error)}.`);
  const { name, manifest, hostApi, requires, optional } = parsed.data;

  const problem = hostApi && hostApiProblem(hostApi);
  if (problem) throw new Refusal('invalid', `${label} cannot run here. ${problem}`);
  const uses = parsePluginUses(parsed.data.uses, `${where}.uses`);
  if (!uses.ok) throw new Refusal('invalid', clip(uses.message, 1_000));

  return {
    ...identityOf(json, label),
    format: 'manifest',
    pluginName: name ?? null,
    entry: await entryOf(folder, json, label),
    exportName: manifest ?? null,
    hostApi: hostApi ?? null,
    uses: uses.uses,
    requires,
    optional,
    network: [],
    provided: {},
  };
}

export function identityOf(
  json: PackageJson,
  label: string,
): Pick<PackageFacts, 'packageName' | 'version' | 'description' | 'author'> {
  return {
    packageName: json.name ?? label,
    version: json.version ?? '0.0.0',
    description: typeof json.description === 'string' ? clip(json.description, 500) : '',
    author: authorOfPackageJson(json.author) ?? null,
  };
}

export async function entryOf(
  folder: string,
  { exports, main }: PackageJson,
  label: string,
): Promise<string> {
  const named = normalize(exportedEntry(exports) ?? (typeof main === 'string' ? main : 'index.js'));
  if (isAbsolute(named) || named.split('/')[0] === '..' || named.includes('\0')) {
    throw new Refusal('invalid', `The entry point of ${label}, ${clip(named, 200)}, is outside the package.`);
  }
  for (const candidate of [named, `${named}.js`, join(named, 'index.js')]) {
    if (await isFile(join(folder, candidate))) return candidate;
  }
  throw new Refusal(
    'invalid',
    `${label} does not hold its entry point, ${clip(named, 200)}. Build it first.`,
  );
}

function exportedEntry(target: unknown, depth = 0): string | undefined {
  if (typeof target === 'string') return target;
  if (typeof target !== 'object' || target === null || depth > MAX_CONDITION_DEPTH) return undefined;
  return Object.entries(target)
    .filter(([key]) => Array.isArray(target) || key === '.' || CONDITIONS.has(key))
    .map(([, branch]) => exportedEntry(branch, depth + 1))
    .find((entry) => entry !== undefined);
}
