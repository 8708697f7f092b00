import { readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, expect, it } from '@jest/globals';
import { atEnd, eventually, type SpawnedServer, spawnServer, tempFolder } from '../../harness/index.js';
import { calls, type ModelServer, says, startModelServer } from '../../harness/model.js';
import { agentFile, ownerOf } from '../../harness/owner.js';
import { type BotApi, pairedPhone, type Phone, startBotApi } from '../../harness/telegram.js';

const entry = join(import.meta.dirname, 'night-server.mjs');
const MAIL = { to: 'desk@example.test', subject: 'Rota' };

let clockFile: string;
let model: ModelServer;
let bot: BotApi;
let phone: Phone;
let server: SpawnedServer;
const owner = ownerOf(() => server);

async function setClock(instant: string) {
  await writeFile(`${clockFile}.new`, String(Date.parse(instant) - Date.now()));
  await rename(`${clockFile}.new`, clockFile);
}

async function crash() {
  await server.kill9();
  await server.restart();
}

const copiesOf = (words: string) => phone.messages.filter(({ text }) => text.includes(words));
const notification = async (title: string) =>
  (await owner.get('/api/notifications')).items.find((item: { title: string }) => item.title === title);
const becomes = (title: string, state: string) =>
  eventually(async () => expect(await notification(title)).toMatchObject({ state }), 40_000);

beforeAll(async () => {
  clockFile = join(await tempFolder(), 'ahead');
  await setClock('2027-01-04T02:00Z');
  model = await startModelServer();
  atEnd(() => model.close());
  bot = await startBotApi();
  server = await spawnServer({
    entry,
    env: { ...model.env, STEWARD_TZ: 'UTC', CLOCK_AHEAD_FILE: clockFile },
  });
  phone = await pairedPhone(server, bot);
});

it('a request of 03:00 outlives two kills, is approved twice at 08:00, and runs once (field fault 4)', async () => {
  await owner.writeAgent('clerk', agentFile('clerk', 'mail.send'));
  const mission = { name: 'Rota', cron: '0 3 * * *', prompt: 'Mail the rota.', agentId: 'clerk' };
  await owner.post('/api/missions', mission).expect(201);
  model.script(
    calls('mail__send', MAIL),
    calls('mission__report', { urgency: 'normal', text: 'The rota has gone.' }),
    says('Done.'),
  );
  await setClock('2027-01-04T03:00Z');
  const card = structuredClone(await phone.next());
  expect(card.text).toMatch(/desk@example.test.*From: Rota/s);
  const [{ id }] = (await owner.get('/api/approvals')).items;

  await crash();
  await crash();
  await setClock('2027-01-04T08:00Z');
  await phone.ask('/status');
  const [toast, { status }] = await Promise.all([
    phone.press(card, 'Approve'),
    owner.post(`/api/approvals/${id}/approve`),
  ]);
  expect([
    ['Approved.', 409],
    [expect.stringMatching(/already/), 200],
  ]).toContainEqual([toast, status]);

  expect((await phone.next()).text).toContain('The rota has gone.');
  expect(await readFile(join(server.home, 'plugin-data/mail/sent'), 'utf8')).toBe(
    `${JSON.stringify(MAIL)}\n`,
  );
  await becomes('Rota', 'sent');
  expect((await owner.get('/api/missions/rota/occurrences')).items).toMatchObject([
    { state: 'ran', delivery: 'sent' },
  ]);
  expect(copiesOf(MAIL.to)).toHaveLength(1);
}, 120_000);

it('a send that a kill cut off is not repeated, and one that never began goes out (field fault 3)', async () => {
  bot.script('sendMessage', 'withhold');
  await owner.call('owner.notify', { title: 'bins go out tonight', urgency: 'now' });
  await phone.next();
  await owner.call('owner.notify', { title: 'the gate is open', urgency: 'now' });
  await becomes('the gate is open', 'sending');

  await crash();
  await becomes('the gate is open', 'sent');
  await crash();
  await becomes('bins go out tonight', 'unknown');
  phone.markRead();
  await phone.ask('/status');
  expect([copiesOf('bins').length, copiesOf('gate').length]).toEqual([1, 1]);

  await owner.post(`/api/notifications/${(await notification('bins go out tonight')).id}/resend`);
  await becomes('bins go out tonight', 'sent');
  expect(copiesOf('bins')).toHaveLength(2);
}, 120_000);

it('a second server leaves the polling alone until the first dies (field fault 16)', async () => {
  phone.markRead();
  await phone.ask('/help');
  await spawnServer({ entry, env: server.env });
  await phone.ask('/help');
  await server.kill9();
  phone.send('/status');
  await eventually(() => expect(phone.unread).toHaveLength(1), 40_000);
  expect([bot.updates.conflicts, bot.refusals]).toEqual([0, []]);
}, 120_000);
