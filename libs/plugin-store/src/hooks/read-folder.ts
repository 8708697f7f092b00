import { basename } from 'node:path';
import { tidyFaults } from '../faults.js';
import { Tree } from '../layout/tree.js';
import { readPackageJson } from '../package-json.js';
import type { Source } from '../source.js';
import { MANIFEST_FILE } from '../spellings.js';
import type { Contents, PackageFacts } from '../stage.js';
import { hashTree } from '../tree-hash.js';
import { usesOf } from './descriptor.js';
import { readManifestText } from './detect.js';
import type { HookManifest } from './manifest.js';
import { screenScripts } from './screen-scripts.js';

/** The manifest of the plugin in `folder`, with all the faults that can be told without Python. */
export async function readHookFolder(folder: string, installedAs?: string): Promise<HookManifest> {
  // It brings in the scheduler, which commands that only read the records should not wait for.
  const { parseManifest } = await import('./manifest.js');
  const tree = await Tree.of(folder);
  const manifest = parseManifest(await readManifestText(folder), (path) => tree.has(path), installedAs);
  return { ...manifest, faults: tidyFaults([...manifest.faults, ...(await screenScripts(tree))]) };
}

/** What a stage records of a hook plugin. `notes` say how its files were put together. */
export async function hookContentsOf(
  folder: string,
  source: Source,
  { notes = [], installedAs }: { notes?: string[]; installedAs?: string },
): Promise<Omit<Contents, 'integrity' | 'publisher' | 'claims' | 'treeHash'>> {
  const manifest = await readHookFolder(folder, installedAs);
  const { name, version, description, author, network, hookSet, isActive, faults, warnings } = manifest;
  const facts: PackageFacts = {
    format: 'hooks',
    packageName: await packageNameOf(folder, source, name),
    version,
    description,
    author,
    pluginName: name,
    entry: MANIFEST_FILE,
    exportName: null,
    hostApi: null,
    uses: usesOf(manifest),
    requires: {},
    optional: {},
    network,
    provided: {},
    hooks: {
      set: faults.length === 0 ? hookSet : null,
      isActive,
      codeHash: await hashTree(folder, MANIFEST_FILE),
      warnings,
    },
  };
  const cautions = [...warnings, ...notes];
  return { facts, faults, cautions, dependencies: 0, installScripts: [], missing: [] };
}

/** A hook plugin needs a package.json only to be on npm. */
async function packageNameOf(folder: string, source: Source, name: string | null): Promise<string> {
  if (source.kind === 'registry') return source.name;
  const json = await readPackageJson(folder, folder).catch(() => undefined);
  return json?.name ?? name ?? basename(source.path);
}
