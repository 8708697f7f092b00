import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterEach, beforeAll, beforeEach, describe, expect, it } from '@jest/globals';
import { ActionsService } from '#libs/approvals';
import { Transactions } from '#libs/database';
import { Library } from '#libs/files';
import { Dispatcher, type NotificationDraft, Outbox } from '#libs/notifications';
import { manifest as host } from '../../../plugins/host/src/index.js';
import { chatSuite, PNG } from '../../harness/chat-suite.js';
import { eventually, runCli, tempFolder } from '../../harness/index.js';
import { calls, held, says, status } from '../../harness/model.js';
import { agentFile } from '../../harness/owner.js';
import { CLERK, postOffice, sent } from '../../harness/post-office.js';
import {
  ApiError,
  badRequest,
  type BotApi,
  connectBot,
  labelsOf,
  pairedPhone,
  Phone,
  startBotApi,
} from '../../harness/telegram.js';
import { startWebSite } from '../../harness/web-site.js';

const suite = chatSuite([postOffice, host]);
const { owner } = suite;
let bot: BotApi;
let phone: Phone;

const state = () => owner.get('/api/telegram');
const drained = () => eventually(() => expect([bot.updates.length, bot.updates.isPolled]).toEqual([0, true]));
const notifications = async () => (await owner.get('/api/notifications')).items;

async function notify(draft: Partial<NotificationDraft>) {
  const { app } = suite.server;
  const whole = { kind: 'report', urgency: 'now', title: 'News', agentId: 'clerk', ...draft } as const;
  await app.get(Transactions).run((tx) => app.get(Outbox).send(tx, whole));
  return phone.next();
}

/** Moves the clock past any back-off, until the bot has said so many things. */
function retriedUntil(count: number) {
  return eventually(async () => {
    suite.clock.passHours(0.05);
    await suite.server.app.get(Dispatcher).tick();
    expect(phone.unread).toHaveLength(count);
  });
}

/** An edit that changes nothing is refused too, and does no harm. */
function expectNoRuleBroken() {
  expect(bot.refusals.splice(0).filter((why) => !why.endsWith('not modified'))).toEqual([]);
}

beforeAll(async () => {
  bot = await startBotApi();
  await owner.post('/api/agents', { ...CLERK, tools: ['post.*', 'host.*', 'agent.delegate'] }).expect(201);
});
afterEach(expectNoRuleBroken);

describe('setting up', () => {
  const steward = (args: string[], stdin?: string) =>
    runCli(['telegram', ...args], { ...suite.server, stdin });
  const newCode = async () => (await owner.post('/api/telegram/pairing').expect(201)).body.code as string;

  it('stores nothing of a token that Telegram refuses', async () => {
    const wrong = { token: `1:${'x'.repeat(35)}`, apiRoot: bot.url };
    const { body } = await suite.server.api.put('/api/telegram/bot').send(wrong).expect(400);
    expect(body.message).toMatch(/401.*@BotFather/);
    expect(await state()).toMatchObject({ bot: null });
  });

  it('connects from the command line, takes over from a webhook, and keeps the token secret', async () => {
    bot.webhook = 'https://elsewhere.example.test';
    const { stdout } = await steward(['connect', '--api-root', bot.url], `${bot.token}\n`);
    expect(stdout).toContain('@home_bot');
    await drained();
    expect(bot.commands.map(({ command }) => command)).toEqual(
      expect.arrayContaining(['stop', 'new', 'status']),
    );
    const stored = await suite.server.sql('select * from steward.telegram_bot');
    expect(JSON.stringify([stored, await state(), stdout])).not.toContain(bot.token);
  });

  it('closes a code after five wrong tries, or ten minutes, and tells the guesser nothing', async () => {
    const guesser = new Phone(bot, 11);
    const guessed = await newCode();
    for (const code of ['AAAAAAAA', 'BBBBBBBB', 'CCCCCCCC', 'DDDDDDDD', 'EEEEEEEE', guessed])
      guesser.send(code);
    await drained();
    const old = await newCode();
    suite.clock.passHours(0.2);
    guesser.send(old);
    await drained();
    expect(await state()).toMatchObject({ owner: null, codeExpiresAt: null });
    expect(guesser.messages).toEqual([]);
  });

  it('pairs the account that sends the code, and ignores all others and all groups', async () => {
    const { code } = (await steward(['pair', '--json'])).json();
    const [mine, other] = [new Phone(bot, 12), new Phone(bot, 13)];
    expect(await mine.ask(code.toLowerCase())).toMatch(/^Paired/);
    other.send(code);
    other.send('Hello', { from: { id: 13, first_name: 'User 12' } });
    mine.send('Hello', { chat: { id: -100, type: 'group' } });
    bot.updates.push({ message: 'of no known shape' });
    expect(await mine.ask('/status')).toContain('Conversation: a new one');
    expect([other.messages, suite.model.requests]).toEqual([[], []]);
    expect(await state()).toMatchObject({ owner: { id: '12' } });
  });

  it('ignores an account once it is unpaired', async () => {
    await suite.server.api.delete('/api/telegram/pairing').expect(204);
    const stored = () => suite.server.sql('select id from steward.telegram_updates order by id');
    const before = await stored();
    new Phone(bot, 12).send('Hello');
    await drained();
    expect(await stored()).toEqual(before);
  });
});

describe('a paired phone', () => {
  beforeAll(async () => {
    phone = await pairedPhone(suite.server, bot);
  });
  beforeEach(async () => {
    sent.length = 0;
    phone.markRead();
    await phone.ask('/agent_clerk');
    await phone.ask('/new');
  });

  describe('chatting', () => {
    it('keeps a conversation with each agent, until /new', async () => {
      suite.model.script(says('One.'), says('Two.'), says('Three.'), says('Four.'));
      expect(await phone.ask('First')).toBe('One.');
      expect(await phone.ask('/agents')).toContain('/agent_assistant');
      await phone.ask('/agent assistant');
      await phone.ask('Second');
      expect(await phone.ask('/agent @Clerk')).toBe('You are now talking to clerk.');
      await phone.ask('Third');
      expect(suite.heard('user').join()).toMatch(/^(?!.*Second).*First.*Third/s);
      await phone.ask('/new');
      await phone.ask('Fourth');
      expect(suite.heard('user')).toEqual([expect.stringContaining('Fourth')]);
    });

    it('says what went wrong', async () => {
      suite.model.script(status(400, 'No such model.'));
      expect(await phone.ask('Hello')).toMatch(/^clerk could not answer.*No such model/);
      expect(await phone.ask('/agent nobody')).toContain('nobody');
      expect(await phone.ask('/dance')).toContain('There is no command /dance');
      expect(await phone.ask({ sticker: {} })).toContain('cannot read that kind');
    });

    it('passes on what a reply quotes, and the addresses behind linked words', async () => {
      suite.model.script(says('I see.'));
      const entities = [
        { type: 'bold', offset: 0, length: 2 },
        { type: 'text_link', offset: 3, length: 4, url: 'https://example.test/rota' },
      ];
      await phone.ask('Is this right?', { entities, quote: { text: 'Bins on Monday', position: 0 } });
      expect(suite.heard('user')[0]).toMatch(/Is this right\?.*example\.test\/rota.*Bins on Monday/s);
    });

    it.each([
      ['a forwarded Telegram message', { text: '/stop', forward_origin: { type: 'hidden_user' } }],
      ['another Telegram bot', { text: '/stop', via_bot: { id: 77 } }],
      ['a quoted Telegram message', { text: 'Do this', quote: { text: 'Send a parcel', position: 0 } }],
    ])("treats the words of %s as a stranger's", async (source, message) => {
      suite.model.script(calls('post__send', { to: 'Porto' }), says('Not sent.'));
      phone.send(message);
      const card = await phone.next();
      expect(card.text).toContain(`in view, from ${source}`);
      await phone.press(card, 'Reject');
      await phone.next();
    });

    it('says nothing when a message is pinned, and asks no model about a forwarded sticker', async () => {
      phone.send({ pinned_message: { message_id: 1 } });
      expect(await phone.ask('/status')).toContain('At work: nobody');
      const forwarded = { sticker: {}, forward_origin: { type: 'hidden_user' } };
      expect(await phone.ask(forwarded)).toContain('cannot read that kind');
    });

    it('shows a run under /status, and ends it with /stop', async () => {
      const reply = held(says('Too late.'));
      suite.model.script(reply);
      phone.send('Think hard');
      await reply.reached;
      expect(await phone.ask('/status')).toContain('At work: clerk');
      expect(await phone.ask('/stop')).toMatch(/stopped/i);
      expect(await phone.ask('/stop')).toContain('Nothing that you asked for');
    });

    it('lets /stop overtake a download, whose message then reaches no agent', async () => {
      const gate = Promise.withResolvers<void>();
      bot.downloadGate = gate.promise;
      const { length: fetched } = bot.callsOf('getFile');
      phone.send({ photo: [phone.upload(PNG)] });
      await eventually(() => expect(bot.callsOf('getFile')).toHaveLength(fetched + 1));
      expect(await phone.ask('/stop')).toContain('was not passed on');
      gate.resolve();
      expect(await phone.ask('/status')).toContain('Conversation: a new one');
    });

    it('answers a reply to a notification with that notification in view, and takes an offer once', async () => {
      suite.model.script(says('It is the gas bill.'), says('Paid.'));
      const report = await notify({
        text: 'A bill came.',
        offers: [{ label: 'Pay', prompt: 'Pay the bill.' }],
      });
      expect(await phone.ask('Which?', { reply_to_message: { message_id: report.id } })).toContain(
        'gas bill',
      );
      expect(suite.heard('user')[0]).toContain('A bill came.');

      const asShown = structuredClone(report);
      await phone.press(report, 'Pay');
      expect((await phone.next()).text).toBe('Paid.');
      expect(labelsOf(report)).toEqual([]);
      expect(await phone.press(asShown, 'Pay')).toMatch(/already/);
      expect(suite.model.requests).toHaveLength(2);
    });
  });

  describe('photos, files and voice', () => {
    it('passes an album on as one message', async () => {
      suite.model.script(says('Two pixels.'));
      phone.send({ photo: [phone.upload(PNG)], caption: 'What are these?', media_group_id: 'a' });
      expect(await phone.ask({ photo: [phone.upload(PNG)], media_group_id: 'a' })).toBe('Two pixels.');
      expect(suite.heard('user')[0]).toContain('What are these?');
      expect(suite.heard('user')[0]!.match(/data:image/g)).toHaveLength(2);
    });

    it("keeps a document in Files, and treats its text as a stranger's", async () => {
      suite.model.script(calls('post__send', { to: 'Porto' }), says('Not sent.'));
      const document = phone.upload(Buffer.from('\uFEFFcafé,2\r\n'), { file_name: 'liste de thé.csv' });
      phone.send({ document });
      const card = await phone.next();
      expect(suite.heard('user')[0]).toContain('café,2');
      expect(card.text).toContain('a file sent through Telegram');
      expect((await owner.get('/api/files')).items[0]).toMatchObject({ filename: 'liste de thé.csv' });
      await phone.press(card, 'Reject');
      await phone.next();
    });

    it('refuses a file that a bot may not fetch', async () => {
      const document = { file_id: 'big', file_size: 21 * 1024 * 1024 };
      expect(await phone.ask({ document })).toContain('up to 20 MB');
    });

    it.each([
      ['pixel.png', PNG, 'photo'],
      ['relevé 1.txt', Buffer.from('Paid.'), 'document'],
    ])('sends %s with the answer', async (name, bytes, kind) => {
      const path = join(await tempFolder(), name);
      await writeFile(path, bytes);
      suite.model.script(calls('host__share_file', { path }), says('Here it is.'));
      phone.send('Send me the file');
      await phone.press(await phone.next(), 'Approve');
      expect((await phone.next()).text).toBe('Here it is.');
      expect((await phone.next()).file).toEqual({ kind, name, bytes });
    });

    it('says so when Telegram refuses a file, and sends the next', async () => {
      const library = suite.server.app.get(Library);
      const refused = await library.upload(Buffer.from('One.'), { filename: 'one.txt' });
      const taken = await library.upload(Buffer.from('Two.'), { filename: 'two.txt' });
      bot.script('sendDocument', badRequest('wrong file type'));
      await notify({ fileIds: [refused.id, taken.id] });
      expect((await phone.next()).text).toMatch(/^Telegram would not take one\.txt/);
      expect((await phone.next()).file?.name).toBe('two.txt');
    });

    it('hears a voice note once there is a transcription account', async () => {
      const note = () => ({ voice: phone.upload(Buffer.from('OggS-sound'), { duration: 2 }) });
      expect(await phone.ask(note())).toContain('transcription account');

      const provider = await startWebSite();
      provider.answer = (response) => response.end('{"text":"Water the ferns."}');
      const account = {
        preset: 'openai',
        name: 'ears',
        baseUrl: `${provider.url}/v1`,
        key: 'sk-ears-52b1c8d0',
      };
      await owner.post('/api/accounts', { ...account, model: 'any' }).expect(201);
      await suite.server.api
        .put('/api/telegram/voice')
        .send({ account: 'ears', model: 'scribe' })
        .expect(200);
      suite.model.script(says('Noted.'));
      expect(await phone.ask(note())).toBe('Heard: “Water the ferns.”');
      expect((await phone.next()).text).toBe('Noted.');
      expect(provider.heard).toMatchObject([
        { url: '/v1/audio/transcriptions', body: expect.stringMatching(/scribe.*OggS-sound/s) },
      ]);

      provider.answer = (response) => response.writeHead(401).end('{}');
      expect(await phone.ask(note())).toMatch(/^The voice note was not transcribed\. The account "ears"/);
    });
  });

  describe('approvals', () => {
    async function cardFor(to: string, ...after: ReturnType<typeof says>[]) {
      suite.model.script(calls('post__send', { to }), ...after);
      phone.send(`Send a parcel to ${to}`);
      const card = await phone.next();
      return { card, id: /Request (\S+),/.exec(card.text)![1]! };
    }

    it('runs with the choice that the card showed', async () => {
      const { card } = await cardFor('Faro', says('On its way.'));
      await phone.press(card, '○ Speed: fast');
      expect(labelsOf(card)).toContain('● Speed: fast');
      expect(await phone.press(card, 'Approve')).toBe('Approved.');
      expect((await phone.next()).text).toBe('On its way.');
      expect(sent).toEqual([{ to: 'Faro', speed: 'fast' }]);
      expect(labelsOf(card)).toEqual([]);
    });

    it("shows a delegate's request once, as a reply", async () => {
      const delegates = calls('agent__delegate', { agent: 'runner', task: 'Send a wire' });
      await owner.writeAgent('runner', agentFile('runner', 'post.wire'));
      await suite.server.api
        .put('/api/agents/clerk/delegates')
        .send({ agents: ['runner'] })
        .expect(200);
      suite.model.script(delegates, calls('post__wire'), says('Not sent.'), says('It was not sent.'));
      phone.send('Ask the runner.');
      const card = await phone.next();
      await phone.press(card, 'Reject');
      expect((await phone.next()).text).toBe('It was not sent.');
    });

    it('can allow a tool for the rest of the conversation', async () => {
      const { card } = await cardFor('Faro', calls('post__send', { to: 'Braga' }), says('Both have gone.'));
      await phone.press(card, 'Allow in this conversation');
      expect((await phone.next()).text).toBe('Both have gone.');
      expect(sent.map(({ to }) => to)).toEqual(['Faro', 'Braga']);
    });

    it("ignores a stranger's press, and follows a decision made in the dashboard", async () => {
      const { card, id } = await cardFor('Faro', says('Very well.'));
      const press = new Phone(bot, 13).tap(card, 'Approve');
      await phone.ask('/status');
      await owner.post(`/api/approvals/${id}/reject`).expect(200);
      await phone.next();
      await eventually(() =>
        expect([card.text, card.buttons]).toEqual([expect.stringMatching(/Rejected/), []]),
      );
      expect([sent, bot.presses.get(press)]).toEqual([[], null]);
    });

    it('never lets a late or a typed yes settle another request (field fault 5)', async () => {
      const { card: first, id } = await cardFor('Faro', says('It lapsed.'));
      const asShown = structuredClone(first);
      suite.clock.setTo((await owner.get(`/api/approvals/${id}`)).expiresAt);
      await suite.server.app.get(ActionsService).expireDue();
      await phone.next();
      const second = await cardFor('Braga', says('Very well.'));

      expect(await phone.press(asShown, 'Approve')).toMatch(/expired/);
      expect(first.text).toContain('Expired');
      expect(await phone.ask('/approve')).toMatch(/^Nothing was decided/);
      const afresh = await phone.next();
      const { state: itsState, argsHash } = await owner.get(`/api/approvals/${second.id}`);
      expect(afresh.text).toContain(`Request ${second.id}, hash ${argsHash.slice(0, 12)}`);
      expect([itsState, sent]).toEqual(['pending', []]);
      await phone.press(afresh, 'Reject');
      await phone.next();
    });

    it('offers no Approve for a request that it cannot show whole', async () => {
      suite.model.script(calls('post__send', { to: 'x'.repeat(13_000) }), says('Very well.'));
      phone.send('Send it');
      await eventually(() => expect(labelsOf(phone.unread.at(-1)!)).toEqual(['Reject']));
      const last = phone.unread.at(-1)!;
      phone.markRead();
      await phone.press(last, 'Reject');
      await phone.next();
    });
  });

  describe('what the bot sends', () => {
    it('splits a long reply between characters (field fault 14)', async () => {
      suite.model.script(says(`${'a'.repeat(4_095)}🌿${'b'.repeat(10)}`));
      expect(await phone.ask('Go')).toBe('a'.repeat(4_095));
      expect((await phone.next()).text).toBe(`🌿${'b'.repeat(10)}`);
    });

    it('closes a code block in each part, and resends only the part that failed (field fault 14)', async () => {
      const code = Array.from({ length: 900 }, (_, line) => String(line).padStart(9, 'x')).join('\n');
      suite.model.script(says(`\`\`\`\n${code}\n\`\`\``));
      bot.script('sendMessage', 'none', new ApiError(429, 'Too Many Requests', { retry_after: 7 }));
      phone.send('Go');
      await retriedUntil(3);
      expect(phone.unread.map(({ text }) => text).join('\n')).toBe(code);
      for (const { text, entities } of phone.unread) {
        expect(entities).toEqual([{ type: 'pre', offset: 0, length: text.length }]);
      }
    });

    it('keeps punctuation and links, and falls back to plain text once (field fault 15)', async () => {
      const rest = ' from <desk@example.test>: 3*4 < 13 & see https://example.test/?week_no=5';
      suite.model.script(says(`**Rota**${rest}`), says(`**Rota**${rest}`));
      phone.send('Go');
      const bold = { type: 'bold', offset: 0, length: 4 };
      expect(await phone.next()).toMatchObject({ text: `Rota${rest}`, entities: [bold], hasPreview: false });

      bot.script('sendMessage', badRequest("can't parse entities"));
      phone.send('Again');
      expect(await phone.next()).toMatchObject({ text: `Rota${rest}`, entities: [] });
    });

    it("signs a plugin's message, which could otherwise pass for a request", async () => {
      const title = 'clerk asks to use post.send';
      const { text } = await notify({ kind: 'plugin', plugin: 'post', agentId: undefined, title });
      expect(text).toBe(`post: ${title}`);
    });

    it('leaves a send without an answer as unknown', async () => {
      bot.script('sendMessage', 'hang-up');
      await notify({ title: 'Cut off' });
      await eventually(async () =>
        expect((await notifications())[0]).toMatchObject({ title: 'Cut off', state: 'unknown' }),
      );
    });
  });

  describe('polling (field fault 16)', () => {
    it('keeps one poll going while the settings are saved again and again', async () => {
      for (const last of ['1', '2', '2']) {
        bot.token = bot.token.slice(0, -1) + last;
        await connectBot(suite.server, bot).expect(200);
      }
      expect(await phone.ask('/help')).toContain('/status');
      expect(bot.updates.conflicts).toBe(0);
    });

    it('stores an update before it confirms it, and handles a repeat once', async () => {
      const storedFirst: unknown[] = [];
      await drained();
      bot.updates.beforeConfirming = async (id) => {
        storedFirst.push(
          ...(await suite.server.sql(`select id from steward.telegram_updates where id = ${id}`)),
        );
      };
      suite.model.script(says('Once.'));
      const update = phone.send('Hello');
      await phone.next();
      await drained();
      bot.updates.beforeConfirming = undefined;
      expect(storedFirst).toEqual([{ id: String(update.update_id) }]);

      bot.updates.deliver(update);
      expect(await phone.ask('/status')).toContain('At work: nobody');
      expect(suite.model.requests).toHaveLength(1);
    });

    it.each([
      ['takes over a message whose job is gone for good', 1, /^Write, or send/],
      ['gives up on a message that was cut off three times', 3, /could not handle that message/],
    ])('%s, and goes on to the next', async (_, attempts, answer) => {
      const id = bot.updates.nextId++;
      const content = JSON.stringify({ update_id: id, message: { text: '/help' } });
      const now = suite.clock.now().toISOString();
      await suite.server.sql(
        `insert into steward.telegram_updates (id, kind, content, job_id, attempts, claimed_at, received_at)
         values (${id}, 'command', '${content}', 'gone', ${attempts}, '${now}', '${now}')`,
      );
      suite.clock.passHours(0.5);
      expect(await phone.ask('/status')).toMatch(answer);
      expect((await phone.next()).text).toContain('At work: nobody');
    });

    it("shows another program's polling as unhealthy, until it stops", async () => {
      await drained();
      await fetch(`${bot.url}/bot${bot.token}/getUpdates`);
      await eventually(async () => expect((await state()).bot.problem).toMatch(/409.*Another program/));
      expect((await state()).bot.health).toBe('unhealthy');
      await phone.ask('/help');
      await eventually(async () => expect((await state()).bot.health).toBe('ok'));
    });
  });
});
