import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect } from '@jest/globals';
import { eventually } from './eventually.js';
import type { TestServer } from './test-server.js';

type Server = Pick<TestServer, 'api' | 'home'>;

/** What an owner does through the API. It asks for the server each time, so it follows a restart. */
export function ownerOf(server: () => Server) {
  const get = async (path: string) => (await server().api.get(path).expect(200)).body;

  const owner = {
    get,
    post: (path: string, body: object = {}) => server().api.post(path).send(body),
    async send(text: string, more: object = {}) {
      const { body } = await owner.post('/api/messages', { agentId: 'assistant', text, ...more }).expect(202);
      return body as { conversationId: string; runId: string };
    },
    /** The run, once it has ended or needs an approval. */
    rest: (runId: string) => get(`/api/runs/${runId}?wait=25`),
    ask: async (text: string, more: object = {}) => owner.rest((await owner.send(text, more)).runId),
    approve: (id: string, body: object = {}) => owner.post(`/api/approvals/${id}/approve`, body).expect(200),
    /** Approves all that the run waits for, and returns it at rest again. */
    async allow(run: { id: string; actionIds: string[] }, body: object = {}) {
      expect(run).toMatchObject({ status: 'awaiting-approval' });
      for (const id of run.actionIds) await owner.approve(id, body);
      return owner.rest(run.id);
    },
    call: async (tool: string, args: unknown = {}) =>
      (await owner.post(`/api/tools/${tool}/call`, { args }).expect(200)).body,
    untilAction: (id: string, state: string) =>
      eventually(async () => {
        const action = await get(`/api/approvals/${id}`);
        expect(action.state).toBe(state);
        return action;
      }),
    /** Oldest first. */
    transcript: async (conversationId: string): Promise<TranscriptItem[]> =>
      (await get(`/api/conversations/${conversationId}/messages?limit=200`)).items.toReversed(),
    async writeAgent(id: string, source: string | Buffer) {
      await mkdir(join(server().home, 'agents', id), { recursive: true });
      await writeFile(join(server().home, 'agents', id, 'agent.md'), source);
    },
  };
  return owner;
}

interface TranscriptItem {
  role: string;
  text: string;
  carryOver: string | null;
  toolCalls: { tool: string; state: string; result: string }[];
}

export function agentFile(id: string, tools: string, more = '') {
  return `---\nid: ${id}\nhandle: ${id}\nname: ${id}\ndescription: For a test.\ntools: [${tools}]\n${more}\n---\nYou are ${id}.\n`;
}
