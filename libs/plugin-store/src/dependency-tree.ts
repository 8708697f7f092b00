import { realpath } from 'node:fs/promises';
import { basename, dirname, join, resolve, sep } from 'node:path';
import pLimit from 'p-limit';
import semver from 'semver';
import { clip, Refusal } from '#libs/kernel';
import { unpack } from './archive.js';
import { isFile } from './files.js';
import { dependenciesOf, type Dependency, type PackageJson, readPackageJson } from './package-json.js';
import type { Quota } from './quota.js';
import { type Registry, type Release, Unavailable } from './registry.js';
import type { Snapshot } from './snapshot.js';
import { registryRequest } from './source.js';
import { isHostPackage } from './spellings.js';

const PACKAGE_NAME = /^(@[\w~-][\w.~-]*\/)?[\w~-][\w.~-]*$/;

/** Authors often leave it to their workspace to provide this one, and every tool's input needs it. */
const ZOD: Dependency = { name: 'zod', range: '*', need: 'if-present' };

/** A package in the stage. */
export interface Placed {
  folder: string;
  json: PackageJson;
  /** The folder that it was copied from. Null for one from an archive. */
  origin: string | null;
}

/**
 * Fills a stage's node_modules with plain files. npm's own installer is not used: it runs the `prepare`
 * script of a git dependency, links folders, and has no limit on what it unpacks.
 */
export class DependencyTree {
  /** Why each dependency that a folder lacks could not be fetched either. */
  readonly missing: string[] = [];
  private readonly origins = new Map<string, string>();
  private readonly fewAtOnce = pLimit(8);

  constructor(
    private readonly root: Placed,
    private readonly registry: Registry,
    private readonly snapshot: Snapshot,
    private readonly quota: Quota,
  ) {}

  /** Breadth first, so that a package is never placed where it hides one that was already relied on. */
  async fill(): Promise<void> {
    const queue = [this.root];
    for (const dependent of queue) {
      const placings = this.needsOf(dependent).map((dependency) =>
        this.fewAtOnce(() => this.provide(dependent, dependency)),
      );
      // A failure waits for the others, so that nothing is still writing when the stage is deleted.
      await Promise.allSettled(placings);
      queue.push(...(await Promise.all(placings)).filter((placed) => placed !== null));
    }
  }

  /** A plugin can read all that is copied for it, and a `file:` dependency or a link can name any folder. */
  cautions(): string[] {
    const isOwnFolder = (origin: string): boolean =>
      !origin.split(sep).includes('node_modules') && !origin.startsWith(`${this.root.origin}${sep}`);
    const borrowed = new Set(this.origins.values().filter(isOwnFolder));
    const asked = Object.keys(this.root.json.dependencies).filter((name) => isHostPackage(name));
    return [
      ...Array.from(borrowed, (origin) => `It gets a copy of your folder ${origin}, as a dependency.`),
      ...asked.map(
        (name) => `It lists ${name} as a dependency. Steward provides that, and did not fetch it.`,
      ),
    ];
  }

  private needsOf(dependent: Placed): Dependency[] {
    const declared = dependenciesOf(dependent.json).filter(({ name }) => !isHostPackage(name));
    const lacksZod = dependent === this.root && !declared.some(({ name }) => name === ZOD.name);
    return lacksZod ? [...declared, ZOD] : declared;
  }

  /** Null when nothing new was placed. */
  private async provide(dependent: Placed, dependency: Dependency): Promise<Placed | null> {
    const { name, need } = dependency;
    if (!PACKAGE_NAME.test(name)) {
      throw new Refusal(
        'invalid',
        `${nameOf(dependent)} needs "${clip(name, 200)}", which is no package name.`,
      );
    }
    const origin = dependent.origin && (await findOnDisk(dependent.origin, dependency));
    if (origin) return this.copy(dependent, name, origin);

    const wasLeftOutByNpm = need === 'optional' && dependent.origin !== null && dependent !== this.root;
    if (need === 'if-present' || wasLeftOutByNpm) return null;
    try {
      return await this.fetch(dependent, dependency);
    } catch (error) {
      if (!(error instanceof Unavailable)) throw error;
      if (need === 'optional') return null;
      const problem = `${nameOf(dependent)} needs ${name}. ${error.message}`;
      if (this.root.origin === null) throw new Refusal('invalid', problem);
      this.missing.push(problem);
      return null;
    }
  }

  private async copy(dependent: Placed, name: string, origin: string): Promise<Placed | null> {
    const visible = await findPackage(name, dependent.folder, this.root.folder);
    if (origin === this.root.origin || (visible && this.origins.get(visible) === origin)) return null;
    const json = await readPackageJson(origin, origin);
    if (json.name && isHostPackage(json.name)) return null;
    const folder = this.place(dependent, name, visible);
    this.origins.set(folder, origin);
    await this.snapshot.copyPackage(origin, folder);
    return { folder, json, origin };
  }

  private async fetch(dependent: Placed, { name, range, need }: Dependency): Promise<Placed | null> {
    const visible = await findPackage(name, dependent.folder, this.root.folder);
    const isBundled = visible === join(dependent.folder, 'node_modules', name);
    if (isBundled) return null;
    const request = await registryRequest(`${name}@${range}`);
    if (!request) {
      throw new Unavailable(
        'invalid',
        `It asks for "${clip(range, 200)}", and Steward fetches only from a registry.`,
      );
    }
    if (isHostPackage(request.name)) return null;

    const present = visible ? await readPackageJson(visible, name) : undefined;
    const fits = (wanted: string): boolean =>
      present?.name === request.name && semver.satisfies(present.version ?? '', wanted);
    if (fits(request.range)) return null;
    this.quota.addLookup();
    const release = await this.registry.find(request.name, request.range);
    if (fits(release.version) || (need === 'optional' && !release.runsHere)) return null;

    const folder = this.place(dependent, name, visible);
    return {
      folder,
      json: await unpackRelease(release, await release.download(), folder, this.quota),
      origin: null,
    };
  }

  /** At the top, unless another package of that name is in the way. */
  private place(dependent: Placed, name: string, visible: string | null): string {
    this.quota.addPackage();
    return join(visible ? dependent.folder : this.root.folder, 'node_modules', name);
  }
}

export async function unpackRelease(
  { name, version }: Release,
  archive: Buffer,
  folder: string,
  quota: Quota,
): Promise<PackageJson> {
  const label = `${name}@${version}`;
  await unpack(label, archive, folder, quota);
  const json = await readPackageJson(folder, label);
  if (json.name === name && semver.clean(json.version ?? '', true) === semver.clean(version, true))
    return json;
  throw new Refusal('invalid', `The registry's archive of ${label} holds ${json.name}@${json.version}.`);
}

/** As Node would find it, through links. A `file:` or `link:` dependency need not have been installed. */
async function findOnDisk(origin: string, { name, range }: Dependency): Promise<string | null> {
  const found = await findPackage(name, origin, '/');
  if (found) return realpath(found);
  const path = /^(?:file|link):(.+)/.exec(range)?.[1];
  return path && (await isFile(resolve(origin, path, 'package.json')))
    ? realpath(resolve(origin, path))
    : null;
}

async function findPackage(name: string, from: string, top: string): Promise<string | null> {
  const candidate = join(from, 'node_modules', name);
  if (basename(from) !== 'node_modules' && (await isFile(join(candidate, 'package.json')))) return candidate;
  return from === top ? null : findPackage(name, dirname(from), top);
}

function nameOf({ json, folder }: Placed): string {
  return json.name ?? basename(folder);
}
