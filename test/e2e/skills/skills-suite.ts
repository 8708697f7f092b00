import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeEach } from '@jest/globals';
import { chatSuite } from '../../harness/chat-suite.js';
import { calls, says } from '../../harness/model.js';
import { type Files, writeFolder } from '../../harness/packages.js';
import { postOffice } from '../../harness/post-office.js';

export function skillFile(description: string, more = '', body = 'Do it well.') {
  return `---\ndescription: ${description}\n${more}\n---\n${body}\n`;
}

/** A server that has no skill of the owner's as each test starts. */
export function skillsSuite() {
  const suite = chatSuite([postOffice]);
  const path = (...parts: string[]) => join(suite.server.home, ...parts);
  beforeEach(async () => {
    for (const folder of ['skills', 'agents/assistant/skills', 'agents/cook']) {
      await rm(path(folder), { recursive: true, force: true });
    }
  });
  return Object.assign(suite, {
    path,
    write: (files: Files) => writeFolder(files, path()),
    /** The names in the index of the agent's next prompt. */
    indexOf: async (agentId: string) => {
      suite.model.script(says('Hello.'));
      await suite.owner.ask('Hello', { agentId });
      const paragraphs = suite.heard('system')[0]!.split('\n\n');
      const index = paragraphs.find((paragraph) => paragraph.includes('skills.load')) ?? '';
      return Array.from(index.matchAll(/^- (\S+): /gm), ([, name]) => name);
    },
    /** What the model is told when it calls the tool. */
    resultOf: async (tool: string, args: object, agentId = 'assistant') => {
      suite.model.script(calls(tool, args), says('Done.'));
      await suite.owner.ask('Go', { agentId });
      return suite.heard('tool').at(-1)!;
    },
  });
}
