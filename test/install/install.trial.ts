import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { it, jest } from '@jest/globals';
import { ROOT } from '../harness/index.js';
import { expectMainJob } from './main-job.js';
import { type Person, person } from './person.js';

// Two of these download every dependency, so they wait side by side.
jest.setTimeout(15 * 60_000);

const LAUNCHER = 'apps/cli/bin/steward.js';

async function installGlobally(owner: Person, spec: string) {
  const prefix = join(owner.folder, 'npm prefix');
  await owner.run('npm', 'install', '--global', '--prefix', prefix, spec);
  return join(prefix, 'bin/steward');
}

it.concurrent('whoever runs the tests runs npm start in this checkout', async () => {
  await expectMainJob(await person(), join(ROOT, LAUNCHER), ['env', '-C', ROOT, 'npm', 'start']);
});

it.concurrent("a plain user's install from npm pack runs the main job", async () => {
  const [maintainer, user] = [await person(), await person({ isPlainUser: true })];
  const pack = ['npm', 'pack', '--json', '--pack-destination', maintainer.folder];
  const [{ filename }] = JSON.parse(await maintainer.run('env', '-C', ROOT, ...pack));

  await expectMainJob(user, await installGlobally(user, join(maintainer.folder, filename)));
});

it.concurrent('an install from a git URL runs the main job', async () => {
  const owner = await person();

  await expectMainJob(owner, await installGlobally(owner, `git+${pathToFileURL(ROOT).href}`));
});
