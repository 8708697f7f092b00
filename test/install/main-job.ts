import { expect } from '@jest/globals';
import supertest from 'supertest';
import { eventually, servingUrl } from '../harness/index.js';
import { calls, says, startModelServer } from '../harness/model.js';
import type { Person } from './person.js';

/** Serves, asks, approves a shell command, and reads the result, all as the person would. */
export async function expectMainJob(person: Person, steward: string, serve = [steward, 'serve']) {
  const model = await startModelServer();
  model.script(calls('host__exec', { command: 'echo $((1200 + 34))' }), (request) =>
    says(`It makes ${/1234/.exec(JSON.stringify(request.messages.at(-1)))?.[0]}.`),
  );
  const json = async (...args: string[]) => JSON.parse(await person.run(steward, ...args, '--json'));
  const server = person.start(serve, model.env);
  try {
    const url = await servingUrl(server);
    expect(server.stdout).toContain(`${url}/#/sign-in/`);
    const page = await supertest(url).get('/').expect(200);
    await supertest(url)
      .get(`/${/assets\/[^"]+\.js/.exec(page.text)?.[0]}`)
      .expect('content-type', /javascript/);

    const { status, runId, actionIds } = await json('ask', 'assistant', 'Add it up');
    expect(status).toBe('awaiting-approval');
    await json('approvals', 'approve', actionIds[0]);
    await eventually(async () => {
      expect(await json('runs', 'show', runId)).toEqual({ status: 'done', text: 'It makes 1234.' });
    }, 60_000);
  } finally {
    await server.signal('SIGTERM');
    await model.close();
  }
  expect(server.stderr).toContain('"msg":"Stopped"');
}
