import { expect } from '@jest/globals';
import { eventually } from '../../harness/index.js';
import type { ownerOf } from '../../harness/owner.js';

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
