import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it, jest } from '@jest/globals';
import { ROOT } from '../harness/index.js';
import { expectMainJob } from './main-job.js';
import { type Person, person } from './person.js';

// Each of these downloads every dependency, so they wait side by side.
jest.setTimeout(15 * 60_000);

const LAUNCHER = 'apps/cli/bin/steward.js';

async function installGlobally(owner: Person, spec: string) {
  const prefix = join(owner.folder, 'npm prefix');
  await owner.run('npm', 'install', '--global', '--prefix', prefix, spec);
  return join(prefix, 'bin/steward');
}

it.concurrent('a plain user runs npm start and npm test in a fresh clone', async () => {
  const [maintainer, user] = [await person(), await person({ isPlainUser: true })];
  // The checkout may lie where the user cannot read it.
  const bundle = join(maintainer.folder, 'steward.bundle');
  const clone = join(user.folder, 'a clone');
  await maintainer.run('git', '-C', ROOT, 'bundle', 'create', bundle, 'HEAD');
  await user.run('git', 'clone', bundle, clone);
  const npm = ['env', '-C', clone, 'npm'];

  await expectMainJob(user, join(clone, LAUNCHER), [...npm, 'start']);

  expect(await user.run(...npm, 'test', '--', 'set-up/launcher')).toMatch(/^\d+ passed, 0 failed$/m);
  expect(await user.run('git', '-C', clone, 'status', '--porcelain')).toBe('');
});

it.concurrent('whoever runs the tests runs npm start in this checkout', async () => {
  await expectMainJob(await person(), join(ROOT, LAUNCHER), ['env', '-C', ROOT, 'npm', 'start']);
});

it.concurrent('an install from npm pack runs the main job', async () => {
  const owner = await person();
  const packed = await owner.run(
    'env',
    '-C',
    ROOT,
    'npm',
    'pack',
    '--json',
    '--pack-destination',
    owner.folder,
  );
  const tarball = join(owner.folder, JSON.parse(packed)[0].filename);

  await expectMainJob(owner, await installGlobally(owner, tarball));
});

it.concurrent('an install from a git URL runs the main job', async () => {
  const owner = await person();

  await expectMainJob(owner, await installGlobally(owner, `git+${pathToFileURL(ROOT).href}`));
});
