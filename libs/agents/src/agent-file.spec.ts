import { describe, expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import { editAgentFile, parseAgentFile } from './agent-file.js';

const file = (more = '', tools = 'tools: [memory.*, web.read?]') =>
  `---\nid: scout\nhandle: scout\nname: Éclaireur\ndescription: Finds things.\n${tools}\n${more}\n---\nLook around.\n\n---\nThen report.\n`;

describe('reading', () => {
  it('fills in the defaults, and keeps a rule in the persona', () => {
    expect(parseAgentFile('scout', file()).agent).toMatchObject({
      name: 'Éclaireur',
      tools: ['memory.*', 'web.read?'],
      maxTurns: 40,
      idleRollover: '3h',
      persona: 'Look around.\n\n---\nThen report.',
    });
  });

  it.each([
    ['a byte-order mark', `\uFEFF${file()}`],
    ['CRLF', file().replaceAll('\n', '\r\n')],
    [
      'blank lines first and spaces last',
      `\n\n${file().replaceAll('---\n', '--- \n').replace('--- \nThen', '---\nThen')}`,
    ],
    ['a list of items', file('', 'tools:\n  - memory.*\n  - "web.read?"')],
  ])('takes a file with %s like a clean one', (_how, source) => {
    expect(parseAgentFile('scout', source)).toEqual(parseAgentFile('scout', file()));
  });

  it('takes scalars as they are written', () => {
    const source = file('model: 4.10\nthinking: off\ndefault: yes', 'tools:');
    expect(parseAgentFile('scout', source).agent).toMatchObject({
      model: '4.10',
      thinking: 'off',
      default: true,
      tools: [],
    });
  });

  it.each([
    ['Just words.', 'between two lines of ---'],
    ['---\n---\nWords.', 'has no "key: value" settings'],
    [file('name: Again'), 'Line 7 of agent.md sets a key for the second time'],
    [file('intro: Rule: none'), 'Line 7 of agent.md is not valid YAML'],
    [file('intro:\n  a: b'), 'intro: must be plain text'],
    [file('accent: #2f9e44'), 'quotes'],
    [file('intro: My #1 helper'), 'a # cuts the value of intro short'],
    [file('maxTurns: 0'), 'maxTurns: must be a whole number'],
    [file('', ''), 'tools: is missing'],
    [file('', 'tools: memory.*'), 'must be a list'],
    [file('', 'tools: ["!host.*"]'), 'must be a name or a glob'],
    [file().replace('id: scout', 'id: other'), 'its folder is scout'],
    [file().split('Look')[0], 'no persona'],
  ])('names the fault (%#)', (source, problem) => {
    expect(parseAgentFile('scout', source).problem).toContain(problem);
  });
});

describe('writing', () => {
  it('keeps any text as the value of its own key', async () => {
    const tricky = fc.constantFrom(
      '\n---\n',
      '\ntools: ["*"]\n',
      ': ',
      ' #',
      '"',
      "'",
      '*',
      'null',
      '---',
      '0x1F',
    );
    const text = fc
      .array(fc.oneof(tricky, fc.string({ maxLength: 5 })), { maxLength: 4 })
      .map((parts) => parts.join('').trim());
    const property = fc.property(text, text, (name, persona) => {
      fc.pre(name !== '' && persona !== '');
      const created = editAgentFile('scout', { name, description: name, tools: [], persona });
      const changed = editAgentFile('scout', { maxTurns: 3 }, created);
      expect(parseAgentFile('scout', changed).agent).toMatchObject({
        name,
        description: name,
        tools: [],
        persona,
        maxTurns: 3,
      });
    });
    await fc.assert(property, { seed: 7, numRuns: 300 });
  });

  it('leaves the other values as they were written', () => {
    const changed = editAgentFile('scout', { name: 'Scout' }, file('model: 4.10\nintro: 007'));
    expect(parseAgentFile('scout', changed).agent).toMatchObject({
      name: 'Scout',
      model: '4.10',
      intro: '007',
    });
  });
});
