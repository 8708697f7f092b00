import { beforeAll, describe, expect, it } from '@jest/globals';
import { ProfileService } from '#libs/owner';
import { startTestServer, type TestServer } from '../harness/index.js';

describe('the profile', () => {
  let server: TestServer;
  const change = (changes: object) => server.api.patch('/api/profile').send(changes);
  beforeAll(async () => {
    server = await startTestServer({ env: { STEWARD_TZ: 'America/Lima' } });
  });

  it('follows STEWARD_TZ until it has a zone of its own, and keeps what a change leaves out', async () => {
    await server.api.get('/api/profile').expect(200, { name: '', timezone: 'America/Lima', language: null });
    await change({ name: ' Zoë\n', timezone: 'Asia/Seoul' }).expect(200);
    await change({ language: 'es-mx' }).expect(200);
    expect(server.app.get(ProfileService).current()).toEqual({
      name: 'Zoë',
      timezone: 'Asia/Seoul',
      language: 'es-MX',
    });
    await change({ timezone: null }).expect(200, {
      name: 'Zoë',
      timezone: 'America/Lima',
      language: 'es-MX',
    });
  });

  it('names a bad zone or language', async () => {
    await change({ timezone: 'Mars/Olympus' }).expect(400, /Mars\/Olympus.* is not a time zone/);
    await change({ language: 'en_GB!' }).expect(400, /not a language tag/);
  });
});
