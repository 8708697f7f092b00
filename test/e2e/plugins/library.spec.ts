import { existsSync } from 'node:fs';
import { mkdir, readFile, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import sharp from 'sharp';
import supertest from 'supertest';
import { AssetsAreaProvider, FilesAreaProvider, PluginData } from '#libs/files';
import { type HostCall, newId } from '#libs/kernel';
import { assetPath, type PluginUse, sha256Of } from '#libs/plugin-sdk';
import { LibraryAndPlaces1798000008010 } from '../../../migrations/1798000008010-library-and-places.js';
import { chatSuite, PNG } from '../../harness/chat-suite.js';
import { createDatabase, runCli, sqlOn, tempFolder } from '../../harness/index.js';
import { says } from '../../harness/model.js';

const suite = chatSuite([]);

const filesOf = (name: string, call: HostCall = {}, use: PluginUse = 'files') =>
  suite.server.app.get(FilesAreaProvider).viewFor({ name, uses: [use] }, call);
const text = (words: string) => ({ bytes: Buffer.from(words), mime: 'text/plain' });
const upload = (filename: string, bytes: Buffer) =>
  suite.server.api
    .post('/api/files/library')
    .query({ filename })
    .type('application/octet-stream')
    .send(bytes);

async function chat(message: { imageIds?: string[]; conversationId?: string } = {}) {
  suite.model.script(says('Seen.'));
  const { conversationId, status } = await suite.owner.ask('Look', message);
  expect(status).toBe('done');
  return conversationId as string;
}

describe('the files area', () => {
  it('keeps a file once for each source, under a name with no folders or tricks in it', async () => {
    const files = filesOf('mail');
    const letter = { ...text('Dear Zoë'), mime: 'Text/Plain; charset=utf-8', filename: '../a\u202Etxt.exe' };
    const saved = await files.save({ ...letter, source: { surface: 'imap', chatId: 'inbox' } });

    expect(saved).toEqual({
      id: saved.id,
      kind: 'document',
      mime: 'text/plain',
      filename: 'atxt.exe',
      sizeBytes: 9,
      sha256: sha256Of(letter.bytes),
      caption: null,
      createdAt: expect.stringMatching(/Z$/),
      conversationId: null,
      existed: false,
    });
    const again = await files.save({
      ...letter,
      source: { surface: 'imap', chatId: 'inbox', messageId: '2' },
    });
    expect(again).toEqual({ ...saved, existed: true });
    const elsewhere = await files.save({ ...letter, source: { surface: 'pop' } });
    expect((await files.list()).map(({ id }) => id)).toEqual([elsewhere.id, saved.id]);
    expect(await files.list({ surface: 'imap', kind: 'document', since: new Date(0) })).toHaveLength(1);
    expect(await files.list({ before: new Date(0) })).toEqual([]);
    expect(await files.read(saved.id)).toEqual(letter.bytes);
  });

  it('numbers versions within a conversation, also when they are saved at once', async () => {
    const version = { base: 'Plan', ext: 'md' };
    const files = filesOf('writer', { conversationId: await chat() });
    const drafts = await Promise.all(['a', 'b', 'c'].map((words) => files.save({ ...text(words), version })));
    const elsewhere = await filesOf('writer', { conversationId: await chat() }).save({
      ...text('c'),
      version,
    });

    expect(drafts.map(({ filename }) => filename)).toEqual(['Plan.md', 'Plan (v2).md', 'Plan (v3).md']);
    expect(elsewhere).toMatchObject({ filename: 'Plan.md', version: 1, existed: false });
  });

  it('shows a plugin its own files and those sent into its chat, or all with files:library', async () => {
    const theirs = await filesOf('diary').save(text('private'));
    const { body: sent } = await suite.server.api.post('/api/files').type('image/png').send(PNG).expect(201);
    const conversationId = await chat({ imageIds: [sent.id] });

    expect(await filesOf('nosy', { conversationId }).list()).toMatchObject([{ id: sent.id, conversationId }]);
    expect(await filesOf('nosy', { conversationId: await chat() }).get(sent.id)).toBeNull();
    await expect(filesOf('nosy').read(theirs.id)).rejects.toThrow('that nosy may read');
    expect(await filesOf('nosy').save(text('private'))).toMatchObject({ existed: false });
    expect(await filesOf('indexer', {}, 'files:library').get(theirs.id)).toMatchObject({ id: theirs.id });

    await suite.server.api.delete(`/api/conversations/${conversationId}`).expect(204);
    await suite.server.api.get(`/api/files/${sent.id}/details`).expect(200, /"conversationId":null/);
  });

  it('refuses what is empty, too large or malformed', async () => {
    const files = filesOf('sloppy');

    await expect(files.save(text(''))).rejects.toThrow('The file is empty.');
    await expect(files.save({ ...text('a'), mime: '' })).rejects.toThrow('must be a MIME type');
    await expect(files.save({ ...text('a'), bytes: 'a' as never })).rejects.toThrow('must be a Buffer');
    await expect(files.save({ ...text('a'), bytes: Buffer.alloc(26 << 20) })).rejects.toThrow('25 MiB');
    expect(await files.get("'; --")).toBeNull();
    expect(await files.list()).toEqual([]);
  });
});

describe('the library', () => {
  const namesOf = async (query: object) =>
    (await suite.server.api.get('/api/files').query(query).expect(200)).body.items.map(
      ({ filename }: { filename: string }) => filename,
    );

  it('takes any file, and finds it by its words and kind', async () => {
    await upload('Résumé_2026.csv', Buffer.from('\uFEFFa;b\r\n', 'utf16le')).expect(
      201,
      /"mime":"text\/csv"/,
    );
    await upload('resume.bin', Buffer.alloc(12 << 20)).expect(201, /"kind":"other"/);

    expect(await namesOf({ q: 'resume' })).toEqual(['resume.bin', 'Résumé_2026.csv']);
    expect(await namesOf({ q: 'resume', kind: 'document' })).toEqual(['Résumé_2026.csv']);
    expect(await namesOf({ q: '%' })).toEqual([]);
  });

  it.each(['page.html', 'logo.svg', '写真.png'])('serves a script in %s only as a download', async (name) => {
    const { body } = await upload(name, Buffer.from('<svg onload="alert(1)"/>')).expect(201);

    await suite.server.api
      .get(`/api/files/${body.id}`)
      .expect('content-type', 'application/octet-stream')
      .expect('content-disposition', /^attachment; filename=/)
      .expect('x-content-type-options', 'nosniff');
    await expect(chat({ imageIds: [body.id] })).rejects.toThrow('400');
  });

  it('removes the bytes with the last file that has them', async () => {
    const bytes = Buffer.from('shared');
    const [first, second] = [(await upload('a.txt', bytes)).body, (await upload('b.txt', bytes)).body];

    await suite.server.api.delete(`/api/files/${first.id}`).expect(204);
    await suite.server.api.get(`/api/files/${first.id}`).expect(404);
    await suite.server.api.get(`/api/files/${second.id}`).expect(200, bytes);
    await suite.server.api.delete(`/api/files/${second.id}`).expect(204);
    expect(existsSync(join(suite.server.home, 'files', sha256Of(bytes)))).toBe(false);
  });

  it('takes in the chat images of a database from before the library', async () => {
    const query = sqlOn(await createDatabase());
    const migration = new LibraryAndPlaces1798000008010();
    const [file, conversation] = [newId(), newId()];
    await migration.down({ query } as never);
    await query(`
      insert into steward.files values ('${file}', 'image/png', 1, 'hash', now());
      insert into steward.conversations (id, agent_id, title, latest_run_id, created_at, updated_at)
      values ('${conversation}', 'a', 'Old', '${conversation}', now(), now());
      insert into steward.runs (id, conversation_id, agent_id, status, input, image_ids, created_at)
      values ('${conversation}', '${conversation}', 'a', 'done', '', '{${file},${file}}', now())`);

    await migration.up({ query } as never);

    expect(await query('select kind, conversation_id from steward.files')).toEqual([
      { kind: 'image', conversation_id: conversation },
    ]);
    expect(await query('table steward.handed_files')).toEqual([
      { conversation_id: conversation, file_id: file },
    ]);
  });

  it('copies a file in and out from the command line, and overwrites nothing', async () => {
    const folder = await tempFolder();
    const [original, copy] = [join(folder, 'Mes notes é.txt'), join(folder, 'copy')];
    await writeFile(original, 'one\r\ntwo');

    const added = (await runCli(['files', 'add', original, '--json'], suite.server)).json();
    const [fresh, over] = await Promise.all(
      [copy, original].map((path) => runCli(['files', 'get', added.id, path], suite.server)),
    );

    expect(added).toMatchObject({ filename: 'Mes notes é.txt', mime: 'text/plain' });
    expect([fresh!.status, await readFile(copy, 'utf8')]).toEqual([0, 'one\r\ntwo']);
    expect(over).toMatchObject({ status: 1, stderr: expect.stringContaining('already there') });
  });
});

describe('assets', () => {
  const assetsOf = (name: string) => suite.server.app.get(AssetsAreaProvider).viewFor({ name });
  const red = (width: number, height: number) =>
    sharp({ create: { width, height, channels: 3, background: 'red' } });

  /** An icon whose entries all point at the one picture. */
  function iconOf(picture: Buffer, entries = 1) {
    const entry = Buffer.alloc(16);
    entry.writeUInt32LE(picture.length, 8);
    entry.writeUInt32LE(6 + 16 * entries, 12);
    return Buffer.concat([Buffer.of(0, 0, 1, 0, entries, 0), ...Array<Buffer>(entries).fill(entry), picture]);
  }

  function redBitmap(width: number, height: number) {
    const header = Buffer.from(
      Uint32Array.of(40, width, height * 2, (32 << 16) | 1, 0, 0, 0, 0, 0, 0).buffer,
    );
    return Buffer.concat([header, Buffer.alloc(width * height * 4, Buffer.of(0, 0, 255, 255))]);
  }

  it.each([
    ['png', () => red(40, 20).png().toBuffer()],
    ['jpeg', () => red(400, 200).jpeg().toBuffer()],
    ['gif', () => red(40, 20).gif().toBuffer()],
    ['png.ico', async () => iconOf(await red(40, 20).png().toBuffer())],
    ['bitmap.ico', async () => iconOf(redBitmap(32, 16))],
  ])('draws a %s again, fitted and centred in both sizes', async (key, make) => {
    await assetsOf('news').put(key, await make(), '');

    for (const side of [64, 128] as const) {
      const { body } = await suite.server.api
        .get(assetPath('news', key, side)!)
        .expect('content-type', 'image/png');
      const { data, info } = await sharp(body).raw().toBuffer({ resolveWithObject: true });
      const middle = (side * side * 4 + side * 4) / 2;
      expect(info).toMatchObject({ width: side, height: side });
      expect(data[3]).toBe(0);
      expect(data[middle]).toBeGreaterThan(250);
    }
  });

  it.each([
    ['can hold a script', async () => Buffer.from('\uFEFF <svg xmlns="http://www.w3.org/2000/svg"/>')],
    ['WebP', () => red(8, 8).webp().toBuffer()],
    ['not a PNG, JPEG, GIF or ICO', () => red(8, 8).tiff().toBuffer()],
    ['256 KB', async () => Buffer.alloc(300_000)],
    ['could not be read', async () => PNG.subarray(0, 30)],
    ['pixel limit', () => red(4_200, 4_200).png().toBuffer()],
    ['pixel limit', async () => iconOf(redBitmap(128, 128), 200)],
  ])('refuses an image, saying "%s"', async (words, make) => {
    await expect(assetsOf('news').put('bad', await make(), 'image/png')).rejects.toMatchObject({
      name: 'AssetRefusal',
      message: expect.stringContaining(words),
    });
  });

  it('keeps each plugin to its own keys and quota, and serves only the owner', async () => {
    const [mine, theirs] = [assetsOf('shop'), assetsOf('bank')];
    const logo = await mine.put('logo', PNG, 'image/png');

    await expect(mine.put('../bank/logo', PNG, 'image/png')).rejects.toThrow("An asset's key");
    expect([await theirs.list(), await theirs.delete('logo'), await mine.list()]).toEqual([
      [],
      false,
      [logo],
    ]);
    await supertest(suite.server.url).get('/api/plugin-assets/shop/logo').expect(401);
    await suite.server.api.get('/api/plugin-assets/shop/logo?size=65').expect(400);
    await suite.server.api.get('/api/plugin-assets/bank/logo').expect(404);

    await suite.server.sql(`update steward.plugin_assets set bytes = 20 << 20 where plugin = 'shop'`);
    await expect(mine.put('more', PNG, 'image/png')).rejects.toThrow('has filled its 20 MB');
    expect(await mine.put('logo', PNG, 'image/png')).toMatchObject({ bytes: logo.bytes });
  });

  it("go in a purge with the plugin's folder, which follows no link and spares the library", async () => {
    const folder = join(suite.server.home, 'plugin-data/leaver');
    await mkdir(folder, { recursive: true });
    await symlink(join(suite.server.home, 'files'), join(folder, 'escape'));
    await assetsOf('leaver').put('logo', PNG, 'image/png');
    const kept = await filesOf('leaver').save(text('farewell'));

    await suite.server.app.get(PluginData).purge('leaver');

    expect([existsSync(folder), await assetsOf('leaver').list()]).toEqual([false, []]);
    await suite.server.api.get(`/api/files/${kept.id}`).expect(200);
    await expect(suite.server.app.get(PluginData).purge('..')).rejects.toThrow("not a plugin's name");
  });
});
