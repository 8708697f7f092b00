import { existsSync } from 'node:fs';
import { mkdir, readdir, realpath, symlink, truncate, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { beforeAll, beforeEach, describe, expect, it } from '@jest/globals';
import { Clock, loadConfig } from '#libs/kernel';
import {
  archiveOf,
  type Files,
  startRegistry,
  type TestRegistry,
  writeFolder,
  writeTarball,
} from '../../../test/harness/packages.js';
import { tempFolder } from '../../../test/harness/scratch.js';
import { unpack } from './archive.js';
import { parseClaims } from './claims.js';
import { openStore, type Store } from './open-store.js';
import { LIMITS, Quota } from './quota.js';
import { parseSpec } from './source.js';
import { hashTree } from './tree-hash.js';

class MovedClock extends Clock {
  hours = 0;
  override now() {
    return new Date(super.now().getTime() + this.hours * 3_600_000);
  }
}

let registry: TestRegistry;
let home: string;
let store: Store;
let clock: MovedClock;

const pkg = (name: string, more: object = {}, files: Files = {}): Files => ({
  'package.json': { name, version: '1.0.0', ...more },
  'index.js': 'throw new Error("This must not run.");',
  ...files,
});
const under = (folder: string, files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));
const stage = async (spec: string) => store.stages.create(await parseSpec(spec));
const leftovers = () => readdir(join(home, 'plugins/staging'));

/** The version that Node finds at the end of a chain of imports. */
function versionVia(id: string, ...chain: string[]) {
  let from = join(store.stages.packageFolder(id), 'package.json');
  for (const name of chain) from = createRequire(from).resolve(`${name}/package.json`);
  return createRequire(from)(from).version;
}

beforeAll(async () => {
  registry = await startRegistry();
  const settings = await writeFolder({
    npmrc: `${registry.url.slice('http:'.length)}:_authToken=owners-token`,
  });
  Object.assign(process.env, registry.env, { npm_config_userconfig: join(settings, 'npmrc') });
});

beforeEach(async () => {
  home = await tempFolder();
  clock = new MovedClock();
  store = openStore(loadConfig({ STEWARD_HOME: home }), clock);
  registry.requests.length = 0;
});

describe('a spec', () => {
  it('is a folder before it is a package of the same name', async () => {
    const cwd = await realpath(await writeFolder(under('tides', pkg('tides'))));
    expect(await parseSpec('tides', cwd)).toEqual({ kind: 'directory', path: join(cwd, 'tides') });
    expect(await parseSpec(' @sea/tides@^2 ', cwd)).toEqual({
      kind: 'registry',
      name: '@sea/tides',
      range: '^2',
    });
  });

  it.each([
    ['./nowhere', /There is nothing at/],
    ['gone.tgz', /There is nothing at/],
    ['someone/repository', /not a folder, a .tgz file or an npm package/],
    ['git+file:///repository', /not a folder/],
    ['steward-host', /is a host/],
    ['other@npm:@buddi/core@1', /is a host/],
  ])('%s is refused', async (spec, message) => {
    await expect(parseSpec(spec, home)).rejects.toThrow(message);
  });
});

describe('a package from a registry', () => {
  it('comes with its dependencies, runs no script, and never asks for the host', async () => {
    const canary = join(home, 'ran');
    const scripts = { postinstall: `touch ${canary}`, prepare: `touch ${canary}` };
    const host = { '@buddi/core': 'workspace:*', 'steward-host': '*', core: 'npm:@buddi/core@1' };
    registry.publish(pkg('shared'));
    registry.publish(pkg('shared', { version: '2.0.0' }, { 'binding.gyp': '{}' }));
    registry.publish(pkg('@sea/chart', { scripts, dependencies: { shared: '^2', ...host } }));
    registry.publish(pkg('elsewhere', { os: ['aix'] }));
    const json = {
      scripts,
      author: 'Harbour Office <mail@example.com> (https://example.com)',
      dependencies: { '@sea/chart': '^1', shared: '^1', ...host },
      optionalDependencies: { elsewhere: '*', unpublished: '*' },
      devDependencies: { tooling: '*' },
      buddi: { name: 'tides', uses: ['files', 'http'], hostApi: '^1.4' },
    };
    const integrity = registry.publish(pkg('tides', json, { '.npmrc': `registry=${registry.url}bundled/` }));

    const staged = await stage('tides');

    expect(staged).toMatchObject({
      integrity,
      publisher: 'publisher',
      dependencies: 3,
      installScripts: ['tides (postinstall)', '@sea/chart (postinstall)', 'shared (binding.gyp)'],
      facts: { pluginName: 'tides', uses: ['http', 'files'], author: { name: 'Harbour Office' } },
    });
    expect(versionVia(staged.id, 'shared')).toBe('1.0.0');
    expect(versionVia(staged.id, '@sea/chart', 'shared')).toBe('2.0.0');
    expect(existsSync(canary)).toBe(false);
    expect(registry.requests.filter(({ path }) => /core|steward|tooling|bundled/.test(path))).toEqual([]);
    expect(new Set(registry.requests.map((request) => request.authorization))).toEqual(
      new Set(['Bearer owners-token']),
    );
  });

  it('is refused when it is not what the registry named', async () => {
    registry.publish(pkg('swapped'), { served: archiveOf(pkg('swapped', { description: 'Another' })) });
    registry.publish(pkg('other'), { listed: { name: 'renamed' } });
    await expect(stage('swapped')).rejects.toThrow('is not the one whose hash the registry gave');
    await expect(stage('renamed')).rejects.toThrow('holds other@1.0.0');
    await expect(stage('absent')).rejects.toThrow('The registry has no absent@*');
    expect(await leftovers()).toEqual([]);
  });

  it.each(['git+file:///repository', 'file:../beside', 'link:../beside'])(
    'may not depend on %s',
    async (range) => {
      const tarball = await writeTarball(pkg('tides', { dependencies: { helper: range } }));
      await expect(stage(tarball)).rejects.toThrow(/tides needs helper.*only from a registry/);
    },
  );
});

describe('an archive', () => {
  it.each([
    [{ path: 'package/link', type: 'SymbolicLink', linkpath: '..' }, /a link/],
    [{ path: 'package/link', type: 'Link', linkpath: 'package/index.js' }, /a link/],
    [{ path: 'package/pipe', type: 'FIFO' }, /a special file/],
    [{ path: 'package/../../out.js' }, /leads out of the package/],
    [{ path: '/package/out.js' }, /leads out of the package/],
    [{ path: 'package/huge', size: 2 ** 31 }, /more than 1024 MiB/],
  ] as const)('with %j is refused whole', async (entry, message) => {
    await expect(stage(await writeTarball(pkg('tides'), [entry]))).rejects.toThrow(message);
    expect(await leftovers()).toEqual([]);
  });

  it('is refused when it is too large, has too many files, or is cut short', async () => {
    const tarball = await writeTarball(pkg('tides'));
    await truncate(tarball, LIMITS.archiveBytes + 1);
    await expect(stage(tarball)).rejects.toThrow('larger than 100 MiB');
    await truncate(tarball, 60);
    await expect(stage(tarball)).rejects.toThrow('cannot be unpacked');
    const few = new Quota({ ...LIMITS, files: 1 });
    await expect(unpack('tides', archiveOf(pkg('tides')), home, few)).rejects.toThrow('more than 1 files');
  });

  it.each([
    [{ steward: { hostApi: '^1.99' } }, 'built for host API ^1.99, and this Steward has 1.27'],
    [{ steward: { uses: ['camera'] } }, 'steward.uses names "camera"'],
    [{ steward: { name: '../up' } }, 'must be a lower-case name'],
    [{ main: '../../stage.json' }, 'is outside the package'],
    [{ exports: { '.': { types: './a.d.ts', import: './dist/a.js' } } }, 'dist/a.js. Build it first'],
    [{ dependencies: { '../up': '1' } }, 'which is no package name'],
  ])('whose package.json has %j is refused', async (json, message) => {
    await expect(stage(await writeTarball(pkg('tides', json)))).rejects.toThrow(message);
  });
});

describe('a folder', () => {
  it('is copied with what Node would find for it, and only the rest is fetched', async () => {
    registry.publish(pkg('remote'));
    const dependencies = { hoisted: '^1', linked: 'workspace:*', remote: '^1', nowhere: '^1' };
    const workspace = await writeFolder({
      ...under('my plugins/marée', pkg('tides', { dependencies }, { '.env': 'KEY=1' })),
      ...under('node_modules/hoisted', pkg('hoisted', { dependencies: { inner: '^1' } })),
      ...under('node_modules/inner', pkg('inner')),
      ...under('node_modules/zod', pkg('zod')),
      ...under('node_modules/tooling', pkg('tooling')),
      ...under('store/node_modules/linked', pkg('linked', { dependencies: { inner: '^2' } })),
      ...under('store/node_modules/inner', pkg('inner', { version: '2.0.0' })),
    });
    const folder = join(workspace, 'my plugins/marée');
    await mkdir(join(folder, 'node_modules'));
    await symlink(join(workspace, 'store/node_modules/linked'), join(folder, 'node_modules/linked'));

    const { id, integrity, missing } = await stage(folder);

    const copy = store.stages.packageFolder(id);
    expect(await readdir(copy)).toEqual(['index.js', 'node_modules', 'package.json']);
    expect(await readdir(join(copy, 'node_modules'))).toEqual([
      'hoisted',
      'inner',
      'linked',
      'remote',
      'zod',
    ]);
    expect([versionVia(id, 'hoisted', 'inner'), versionVia(id, 'linked', 'inner')]).toEqual([
      '1.0.0',
      '2.0.0',
    ]);
    expect(new Set(registry.requests.map(({ path }) => path.split('/')[0]))).toEqual(
      new Set(['remote', 'nowhere']),
    );
    expect(missing).toEqual(['tides needs nowhere. The registry has no nowhere@^1.']);
    expect(integrity).toBeNull();
  });

  it('says which other folders were copied for it', async () => {
    const dependencies = { beside: 'file:../private', '@buddi/core': 'workspace:*' };
    const workspace = await writeFolder({
      ...under('plugin', pkg('tides', { dependencies })),
      ...under('private', pkg('beside')),
    });
    expect((await stage(join(workspace, 'plugin'))).cautions).toEqual([
      expect.stringMatching(/a copy of your folder .*private/),
      expect.stringContaining('lists @buddi/core as a dependency'),
    ]);
  });

  it('may not hold a link', async () => {
    const folder = await writeFolder(pkg('tides'));
    await symlink('index.js', join(folder, 'other.js'));
    await expect(stage(folder)).rejects.toThrow('other.js is a link');
  });

  it('has a hash that follows each path and byte, and not the place', async () => {
    const hashOf = async (files: Files) => hashTree(await writeFolder(files));
    const hashes = await Promise.all([{ a: 'x' }, { a: 'x' }, { a: 'y' }, { b: 'x' }].map(hashOf));
    expect(hashes[0]).toBe(hashes[1]);
    expect(new Set(hashes).size).toBe(3);
  });
});

describe('claims', () => {
  it.each([
    ['Schema: tides\nHosts: a.example, *.b.example', ['tides'], ['a.example', '*.b.example']],
    [
      '- **Schema:** `Tides`\n- **Hosts**: a.example (charts) and no.example.',
      ['tides'],
      ['a.example', 'no.example'],
    ],
    ['Schema: none\nHosts: None. It stays at home.', [], []],
    ['Only prose.', null, []],
  ])('are read from %j', (text, schemas, hosts) => {
    expect(parseClaims('steward.md', text)).toMatchObject({ schemas, hosts });
  });

  it('read the same from files as Windows saves them', async () => {
    const { facts, claims } = await stage(
      await writeFolder({
        'package.json': '\uFEFF{\r\n"name": "tides", "description": "Marées"\r\n}',
        'index.js': '',
        'buddi.md': Buffer.from('\uFEFFMarées\r\nHosts: a.example\r\n', 'utf16le'),
      }),
    );
    expect(facts.description).toBe('Marées');
    expect(claims).toMatchObject({ text: 'Marées\nHosts: a.example', hosts: ['a.example'] });
  });
});

describe('the store', () => {
  it('keeps a stage for two hours, or for a day once it was opened', async () => {
    const folder = await writeFolder(pkg('tides'));
    const [, opened] = [await stage(folder), await stage(folder)];
    await store.stages.save({ ...opened, openedAt: opened.stagedAt });
    clock.hours = 2.1;
    await store.stages.sweep();
    expect(await leftovers()).toEqual([opened.id]);
    clock.hours = 24.1;
    await expect(store.stages.get(opened.id)).rejects.toThrow('it expired');
  });

  it('loses no write to another, and carries a damaged record over', async () => {
    await writeFile(
      store.records.path,
      JSON.stringify({ version: 1, plugins: { torn: { id: 7 } }, data: {} }),
    );
    const other = openStore(loadConfig({ STEWARD_HOME: home }));
    const names = ['a', 'b', 'c', 'constructor'];
    await Promise.all(
      names.map((name, index) =>
        (index % 2 ? store : other).records.change(name, () => ({
          data: { packageName: name, isFromRegistry: false, version: '1.0.0', schema: null },
        })),
      ),
    );
    const { data, damaged } = await store.records.read();
    expect([...data.keys()].toSorted()).toEqual(names);
    expect([...damaged.keys()]).toEqual(['torn']);
  });

  it.each(['{"version": 1, "plug', '{"version": 2, "plugins": {}, "data": {}}'])(
    'neither writes over %s nor sweeps by it',
    async (text) => {
      await writeFile(store.records.path, text);
      await expect(store.records.change('a', () => ({ record: null }))).rejects.toThrow('cannot be read');
      await expect(store.folders.sweep()).rejects.toThrow('cannot be read');
    },
  );
});
