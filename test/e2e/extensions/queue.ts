import { expect } from '@jest/globals';
import { eventually, type TestServer } from '../../harness/index.js';
import type { ownerOf } from '../../harness/owner.js';

/** Adds bare items, to reach a limit quickly. */
export function fill({ sql }: TestServer, count: number, kind: string, phase: string) {
  return sql(
    `insert into steward.extension_items (id, kind, phase, title, detail, untrusted, created_at, updated_at)
     select gen_random_uuid(), $2, $3, 'Filler', '', '[]', now(), now() from generate_series(1, $1)`,
    [count, kind, phase],
  );
}

/** The work queue, as its owner reads it. */
export function queueOf(owner: ReturnType<typeof ownerOf>) {
  const get = (id: string) => owner.get(`/api/extensions/${id}`);
  return {
    get,
    list: async (query: string) => (await owner.get(`/api/extensions?${query}`)).items,
    until: (id: string, expected: Record<string, unknown>) =>
      eventually(async () => {
        const item = await get(id);
        expect(item).toMatchObject(expected);
        return item;
      }),
    phasesOf: ({ history }: { history: { phase: string }[] }) => history.map(({ phase }) => phase),
    async messagesOn(id: string) {
      const { items } = await owner.get('/api/notifications?view=all');
      return items.filter(({ link }: { link?: { route: string } }) => link?.route === `/extensions/${id}`);
    },
    /** What the conversation was told, once it has been. */
    noticeIn: (conversationId: string) =>
      eventually(async () => {
        const notice = (await owner.transcript(conversationId)).findLast(({ role }) => role === 'notice');
        expect(notice).toBeDefined();
        return notice!.text;
      }),
  };
}
