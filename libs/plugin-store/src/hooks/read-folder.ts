import { basename } from 'node:path';
import { tidyFaults } from '../faults.js';
import { Tree } from '../layout/tree.js';
import type { Source } from '../source.js';
import type { PackageFacts } from '../stage.js';
import { usesOf } from './descriptor.js';
import { readManifestText } from './detect.js';
import { MANIFEST_FILE } from './front-matter.js';
import { type HookManifest, parseManifest } from './manifest.js';

/** The manifest of the plugin in `folder`, with all the faults that can be told without Python. */
export async function readHookFolder(folder: string): Promise<HookManifest> {
  const tree = await Tree.of(folder);
  const manifest = parseManifest(await readManifestText(folder), (path) => tree.has(path));
  return { ...manifest, faults: tidyFaults(manifest.faults) };
}

export function factsOfHooks(manifest: HookManifest, source: Source): PackageFacts {
  const { name, version, description, author, network, hookSet, isActive, faults } = manifest;
  return {
    format: 'hooks',
    packageName: source.kind === 'registry' ? source.name : (name ?? basename(source.path)),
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
    hookSet: faults.length === 0 ? hookSet : null,
    isActive,
  };
}
