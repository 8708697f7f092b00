import { beforeAll, expect, it } from '@jest/globals';
import { atEnd, runCli, type SpawnedServer, spawnServer } from '../../harness/index.js';
import { calls, type ModelServer, says, startModelServer } from '../../harness/model.js';

let server: SpawnedServer;
let model: ModelServer;

beforeAll(async () => {
  model = await startModelServer();
  atEnd(() => model.close());
  server = await spawnServer({ env: { ...model.env, TZ: 'Asia/Tokyo', STEWARD_TZ: 'Europe/Lisbon' } });
});

const run = (args: string[], stdin?: string) => runCli(args, { home: server.home, env: server.env, stdin });
const json = async (...args: string[]) => (await run(['--json', ...args])).json();

it("previews a schedule in its own zone, whatever the server's is", async () => {
  const options = ['--tz', 'Europe/Lisbon', '--from', '2027-03-27T00:00:00Z', '--count', '2'];
  expect(await json('missions', 'preview', '45 7 * * *', ...options)).toEqual([
    '2027-03-27T07:45:00.000Z',
    '2027-03-28T06:45:00.000Z',
  ]);
});

it('adds a mission with a prompt from a file, runs it, and shows its history', async () => {
  const added = await run(
    ['missions', 'add', 'Café news', '--cron', '0 9 1 1 *', '--prompt', '-'],
    '\uFEFFRead it.\r\n',
  );
  expect(added.stdout).toMatch(/Café news \(cafe-news\).*in Europe\/Lisbon.*-01-01 09:00.*\nRead it\.\n/s);

  model.script(calls('mission__report', { urgency: 'normal', text: 'Closed.' }), says('Sent.'));
  expect(await json('missions', 'run', 'cafe-news')).toMatchObject({ state: 'ran' });
  expect((await run(['missions', 'history', 'cafe-news'])).stdout).toMatch(/\(by hand\) +ran/);
  expect(await json('missions', 'set', 'cafe-news', '--always-deliver')).toMatchObject({
    alwaysDeliver: true,
    cron: '0 9 1 1 *',
  });
});

it("sets a reminder on the owner's clock, and lists it", async () => {
  const at = `${new Date().getFullYear() + 1}-07-01 09:00`;
  expect((await json('reminders', 'add', 'Pay the rent', '--at', at)).dueAt).toMatch(/-07-01T08:00/);
  expect((await run(['reminders', 'list'])).stdout).toMatch(/1 Jul \d{4}, 09:00 +pending +you +Pay the rent/);
});
