import { expect } from '@jest/globals';
import { eventually } from './eventually.js';
import { calls } from './model.js';
import type { ChatRequest } from './model/chat.dialect.js';
import type { ownerOf } from './owner.js';

let groupCount = 0;

/** A new group, and what its owner does in it. The first member is its coordinator. */
export async function openGroup(owner: ReturnType<typeof ownerOf>, members: string[], more: object = {}) {
  const request = { name: `Group ${++groupCount}`, members, ...more };
  const { id, name } = (await owner.post('/api/groups', request).expect(201)).body;
  const openRuns = async () => (await owner.get(`/api/conversations/${id}`)).openRuns;
  const group = {
    id: id as string,
    name: name as string,
    send: (text: string) => owner.send(text, { conversationId: id, agentId: members[0] }),
    untilQuiet: () => eventually(async () => expect(await openRuns()).toEqual([])),
    async say(text: string) {
      await group.send(text);
      await group.untilQuiet();
    },
    /** The id of the approval that a member has come to wait for. */
    untilAsked: () =>
      eventually(async () => {
        const waiting = (await openRuns()).find(
          (run: { status: string }) => run.status === 'awaiting-approval',
        );
        expect(waiting).toBeDefined();
        return waiting.actionIds[0] as string;
      }),
    /** Oldest first. */
    units: async () => (await owner.get(`/api/work?groupId=${id}`)).items.toReversed(),
    lines: async (role: string) =>
      (await owner.transcript(id)).filter((message) => message.role === role).map(({ text }) => text),
    calls: async () => (await owner.transcript(id)).flatMap(({ toolCalls }) => toolCalls),
    async faults() {
      return (await group.calls()).filter(({ state }) => state === 'failed').map(({ result }) => result);
    },
  };
  return group;
}

/** The agent for which a request was made, by the persona that `agentFile` writes. */
export function speakerOf({ messages }: ChatRequest) {
  return /^You are ([a-z-]+)\./.exec(messages[0]!.content as string)?.[1];
}

export function assigns(assignee: string, more: object = {}) {
  const work = {
    outcome: 'The shed is painted',
    criteria: 'Two coats',
    context: 'Green paint is in the cellar',
  };
  return calls('tasks__assign', { assignee, ...work, ...more });
}

/** The references that a model has been shown, in the order in which it first saw them. */
export function referencesIn({ messages }: ChatRequest) {
  const found = JSON.stringify(messages).matchAll(
    /(?:ork unit |reference\\":\\")([b-df-hj-np-tv-z2-9]{8})\b/g,
  );
  return [...new Set(found.map(([, reference]) => reference!))];
}

function onLatestUnit(tool: string, args: object) {
  return (request: ChatRequest) => calls(tool, { reference: referencesIn(request).at(-1), ...args });
}

export const reports = (state: string, summary = 'Both coats are on.') =>
  onLatestUnit('tasks__report', { state, summary });
export const closes = (state: string) => onLatestUnit('tasks__close', { state, verdict: 'It looks right.' });
export const reads = () => onLatestUnit('tasks__read', {});
export const continues = (assignee: string) => (request: ChatRequest) =>
  assigns(assignee, { follows: referencesIn(request).at(-1), outcome: 'The door is painted too' });
