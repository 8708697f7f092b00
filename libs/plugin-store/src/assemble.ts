import { glob, readFile, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { Refusal } from '#libs/kernel';
import { integrityOf, unpack } from './archive.js';
import { readClaims } from './claims.js';
import { DependencyTree, unpackRelease } from './dependency-tree.js';
import { isFile } from './files.js';
import { isHookPlugin } from './hooks/detect.js';
import { isLeftover, notesOnLeftovers, removeLeftovers } from './hooks/leftovers.js';
import { hookContentsOf } from './hooks/read-folder.js';
import { isLayout } from './layout/detect.js';
import { readLayout, writeCompiled } from './layout/read-layout.js';
import { factsOf } from './package-facts.js';
import { installScriptsOf, type PackageJson, readPackageJson } from './package-json.js';
import { Quota } from './quota.js';
import { Registry } from './registry.js';
import { Snapshot } from './snapshot.js';
import type { Source } from './source.js';
import type { Contents } from './stage.js';
import { hashTree } from './tree-hash.js';

const PACKAGE_FOLDER = /^(node_modules\/(@[^/]+\/)?[^@/][^/]*(\/|$))+$/;

type Fetched = Pick<Contents, 'integrity' | 'publisher'> & { label: string; notes?: string[] };
type Prepared = Omit<Contents, 'integrity' | 'publisher' | 'claims' | 'treeHash'>;

/** Puts a package into `folder`, with its dependencies or its compiled code, and reads it. None of it runs. */
export async function assemble(source: Source, folder: string, home: string): Promise<Contents> {
  const quota = new Quota();
  const registry = new Registry(quota);
  const snapshot = new Snapshot(quota, await realpath(home));

  const fetchPackage = async (): Promise<Fetched> => {
    switch (source.kind) {
      case 'directory': {
        if (await isHookPlugin(source.path)) {
          const left = await snapshot.copyPackageWithout(source.path, folder, isLeftover);
          const notes = await notesOnLeftovers(source.path, left);
          return { label: basename(source.path), integrity: null, publisher: null, notes };
        }
        // Before the copy, since a folder that is no plugin may be huge.
        const json = (await isLayout(source.path))
          ? null
          : await readOwnPackageJson(source.path, source.path);
        await snapshot.copyPackage(source.path, folder);
        return { label: json?.name ?? basename(source.path), integrity: null, publisher: null };
      }
      case 'proposal':
        await snapshot.copyPackage(source.path, folder);
        return { label: basename(source.path), integrity: null, publisher: null };
      case 'tarball': {
        const label = basename(source.path);
        quota.checkArchive(label, (await stat(source.path)).size);
        const archive = await readFile(source.path);
        await unpack(label, archive, folder, quota);
        return { label, integrity: integrityOf(archive), publisher: null };
      }
      case 'registry': {
        const release = await registry.find(source.name, source.range, { fullMetadata: true });
        const archive = await release.download();
        await unpackRelease(release, archive, folder, quota);
        return { label: source.name, integrity: integrityOf(archive), publisher: release.publisher };
      }
    }
  };

  const addDependencies = async (label: string): Promise<Prepared> => {
    // Or a model could make the host download whatever it named.
    if (source.kind === 'proposal') {
      throw new Refusal('invalid', 'It is neither a hook plugin, with a PLUGIN.md, nor a layout plugin.');
    }
    const json = await readOwnPackageJson(folder, label);
    const facts = await factsOf(folder, json, label);
    const origin = source.kind === 'directory' ? source.path : null;
    const tree = new DependencyTree({ folder, json, origin }, registry, snapshot, quota);
    await tree.fill();
    const missing = tree.missing.toSorted();
    return { facts, ...(await survey(folder)), missing, cautions: tree.cautions(), faults: [] };
  };

  const prepare = async ({ label, notes }: Fetched): Promise<Prepared> => {
    if (await isHookPlugin(folder))
      return hookContentsOf(folder, source, { notes: notes ?? (await removeLeftovers(folder)) });
    return (await isLayout(folder)) ? addCompiled(folder, source) : addDependencies(label);
  };

  const fetched = await fetchPackage();
  const { integrity, publisher } = fetched;
  const claims = await readClaims(folder);
  const prepared = await prepare(fetched);
  return { ...prepared, claims, integrity, publisher, treeHash: await hashTree(folder) };
}

async function readOwnPackageJson(folder: string, label: string): Promise<PackageJson> {
  if (await isFile(join(folder, 'package.json'))) return readPackageJson(folder, label);
  throw new Refusal('invalid', `${label} has no package.json, nor the PLUGIN.md of a hook plugin.`);
}

async function addCompiled(folder: string, source: Source): Promise<Prepared> {
  const layout = await readLayout(folder, source);
  await writeCompiled(folder, layout);
  const { facts, faults } = layout;
  return { facts, faults, dependencies: 0, installScripts: [], missing: [], cautions: [] };
}

/** From the files, so that packages which came bundled inside another are seen too. */
async function survey(root: string): Promise<Pick<Contents, 'dependencies' | 'installScripts'>> {
  const found = await Array.fromAsync(glob('node_modules/**/package.json', { cwd: root }));
  const folders = found.map((path) => dirname(path)).filter((path) => PACKAGE_FOLDER.test(path));
  const installScripts: string[] = [];
  for (const path of ['.', ...folders.toSorted()]) {
    const json = await readPackageJson(join(root, path), path);
    const scripts = await installScriptsOf(join(root, path), json);
    if (scripts.length > 0) installScripts.push(`${json.name ?? path} (${scripts.join(', ')})`);
  }
  return { dependencies: folders.length, installScripts };
}
