import { glob, readFile, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { integrityOf, unpack } from './archive.js';
import { readClaims } from './claims.js';
import { DependencyTree, type Placed, unpackRelease } from './dependency-tree.js';
import { factsOf } from './package-facts.js';
import { installScriptsOf, readPackageJson } from './package-json.js';
import { Quota } from './quota.js';
import { Registry } from './registry.js';
import { Snapshot } from './snapshot.js';
import type { Source } from './source.js';
import type { Contents } from './stage.js';
import { hashTree } from './tree-hash.js';

const PACKAGE_FOLDER = /^(node_modules\/(@[^/]+\/)?[^@/][^/]*(\/|$))+$/;

type Fetched = Pick<Contents, 'integrity' | 'publisher'> & { root: Placed; label: string };

/** Puts a package and its dependencies into `folder`, and reads them. None of their code runs. */
export async function assemble(source: Source, folder: string, home: string): Promise<Contents> {
  const quota = new Quota();
  const registry = new Registry(quota);
  const snapshot = new Snapshot(quota, await realpath(home));

  const fetchPackage = async (): Promise<Fetched> => {
    switch (source.kind) {
      case 'directory': {
        const json = await readPackageJson(source.path, source.path);
        await snapshot.copyPackage(source.path, folder);
        const root = { folder, json, origin: source.path };
        return { root, label: json.name ?? basename(source.path), integrity: null, publisher: null };
      }
      case 'tarball': {
        const label = basename(source.path);
        quota.checkArchive(label, (await stat(source.path)).size);
        const archive = await readFile(source.path);
        await unpack(label, archive, folder, quota);
        const root = { folder, json: await readPackageJson(folder, label), origin: null };
        return { root, label, integrity: integrityOf(archive), publisher: null };
      }
      case 'registry': {
        const release = await registry.find(source.name, source.range, { fullMetadata: true });
        const archive = await release.download();
        const root = { folder, json: await unpackRelease(release, archive, folder, quota), origin: null };
        return { root, label: source.name, integrity: integrityOf(archive), publisher: release.publisher };
      }
    }
  };

  const { root, label, integrity, publisher } = await fetchPackage();
  const facts = await factsOf(folder, root.json, label);
  const claims = await readClaims(folder);
  const tree = new DependencyTree(root, registry, snapshot, quota);
  await tree.fill();
  return {
    facts,
    claims,
    integrity,
    publisher,
    ...(await survey(folder)),
    missing: tree.missing.toSorted(),
    cautions: tree.cautions(),
    treeHash: await hashTree(folder),
  };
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
