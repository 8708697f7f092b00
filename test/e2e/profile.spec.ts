import { beforeAll, describe, expect, it } from '@jest/globals';
import { ProfileService } from '#libs/owner';
import { startTestServer, type TestServer } from '../harness/index.js';

describe('the profile', () => {
  let server: TestServer;
  const change = (changes: object) => server.api.patch('/api/profile').send(changes);
  const formats = { time: null, date: null };
  beforeAll(async () => {
    server = await startTestServer({ env: { STEWARD_TZ: 'America/Lima' } });
  });

  it('follows STEWARD_TZ until it has a zone of its own, and keeps what a change leaves out', async () => {
    await server.api
      .get('/api/profile')
      .expect(200, { name: '', timezone: 'America/Lima', language: null, formats });
    await change({ name: ' Zoë\n', timezone: 'Asia/Seoul' }).expect(200);
    await change({ language: 'es-mx' }).expect(200);
    expect(server.app.get(ProfileService).current()).toEqual({
      name: 'Zoë',
      timezone: 'Asia/Seoul',
      language: 'es-MX',
      formats,
    });
    await change({ timezone: null }).expect(200, {
      name: 'Zoë',
      timezone: 'America/Lima',
      language: 'es-MX',
      formats,
    });
  });

  it('names a bad zone or language', async () => {
    await change({ timezone: 'Mars/Olympus' }).expect(400, /Mars\/Olympus.* is not a time zone/);
    await change({ language: 'en_GB!' }).expect(400, /not a language tag/);
  });

  it('sets each format apart, and refuses an unknown one', async () => {
    await change({ formats: { time: '12h' } }).expect(200);
    await change({ formats: { date: 'iso' } }).expect(200, /"formats":{"time":"12h","date":"iso"}/);
    await change({ formats: { time: null } }).expect(200, /"formats":{"time":null,"date":"iso"}/);
    await change({ formats: { time: '13h' } }).expect(400, /12h, 24h/);
    await change({ formats: [] }).expect(400);
  });

  it('lists Home, then Work, then other places as they were added', async () => {
    const add = (label: string, more = {}) =>
      server.api.post('/api/places').send({ label, latitude: 0, longitude: -9.14, ...more });
    for (const label of ['Chez Mémé', '実家', 'Work', '学校', 'home']) await add(label).expect(201);
    await server.api.patch('/api/places/chez-meme').send({ label: 'Gran', name: 'Nantes' }).expect(200);
    await server.api.delete('/api/places/place').expect(204);

    expect((await server.api.get('/api/places')).body).toMatchObject([
      { id: 'home', name: 'home', address: null, latitude: 0, longitude: -9.14, timezone: null },
      { id: 'work' },
      { id: 'chez-meme', label: 'Gran', name: 'Nantes' },
      { id: 'place-2', label: '学校' },
    ]);
    await add('HOME').expect(409, /already a place/);
    await add(' ').expect(400, /needs a label/);
    await add('Pole', { latitude: 91 }).expect(400, /latitude/);
    await add('Base', { timezone: 'Mars/Olympus' }).expect(400, /not a time zone/);
    await server.api.patch('/api/places/home').send({ latitude: null }).expect(400);
    await server.api.delete('/api/places/nowhere').expect(404);
  });
});
