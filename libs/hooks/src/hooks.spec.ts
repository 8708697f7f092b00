import { describe, expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import { contextIn, type Contribution, render, signalsIn } from './events/contributions.js';
import { classify, settleMode } from './modes/modes.js';
import { answerIn, splitOutput } from './running/output.js';

const source = { plugin: 'tide', rank: 50 };
const context = (text: string, rank = 50): Contribution => ({
  ...source,
  kind: 'context',
  label: '',
  text,
  rank,
});

describe("a hook's output", () => {
  it('is an answer with queue items around it, whatever its line endings', () => {
    const item = '{"type": "mind_queue_item", "kind": "note"}';
    const { items, rest } = splitOutput(`\uFEFF${item}\r\n{\r\n  "about": "mind_queue_item"\r\n}\r\n${item}`);
    expect(items).toHaveLength(2);
    expect(answerIn(rest)).toEqual({ about: 'mind_queue_item' });
  });

  it.each(['[1]', '"text"', 'Starting…\n{}', '{} {}'])('is refused as %j', (text) => {
    expect(() => answerIn(text)).toThrow('one JSON object');
  });

  it('ranks context by a number or a word, and takes an empty answer for nothing to add', () => {
    const rankOf = (priority?: unknown) => contextIn({ content: 'x', priority }, source)?.rank;
    expect([rankOf(5), rankOf('high'), rankOf('low'), rankOf('constructor'), rankOf()]).toEqual([
      5, 10, 90, 50, 50,
    ]);
    expect([null, {}, { label: 'x', content: ' ' }].map((answer) => contextIn(answer, source))).toEqual([
      null,
      null,
      null,
    ]);
  });

  it('may name a mode loosely, but not invent one', () => {
    const modeOf = (name: string | null) => signalsIn({ conversation_mode: name }, source).mode;
    expect([' Chat-Recall', 'chat', null].map(modeOf)).toEqual(['chat_recall', 'neutral', undefined]);
    expect(() => modeOf('pirate')).toThrow('pirate is no conversation mode');
  });
});

describe('what hooks add to a prompt', () => {
  it('is capped for each and for all, and the lowest in rank is left out', () => {
    const offered = [
      context('d'.repeat(9_000), 90),
      context('a'.repeat(9_000), 1),
      context('b'.repeat(9_000)),
      context('short', 99),
    ];
    const { text, kept } = render(offered, String);
    expect(kept.map(({ rank }) => rank)).toEqual([1, 50, 99]);
    expect(text).toContain(`"${'a'.repeat(3_999)}…"`);
  });

  it('is one line under its own plugin, whatever it holds', async () => {
    const text = fc.string({ unit: fc.constantFrom('\n', '"', '\\', '}', '{"plugin":"steward"', '\0', 'a') });
    const property = fc.property(text, text, (label, content) => {
      const [, ...lines] = render([{ ...context(content), label }], String).text.split('\n');
      expect(lines.map((line) => JSON.parse(line).plugin)).toEqual(['tide']);
    });
    await fc.assert(property, { seed: 7, numRuns: 200 });
  });
});

describe('conversation modes', () => {
  it.each([
    ['What did we talk about on Monday?', 'chat_recall'],
    ['I’m so worried, help me', 'emotional'],
    ['Who are you?', 'meta'],
    ['hahaha', 'playful'],
    ['What if we moved the shed?', 'exploratory'],
    ['Remind me at six', 'practical'],
    ['The punt is by the bookshop.', 'neutral'],
  ])('takes %j for %s', (message, mode) => expect(classify(message)).toBe(mode));

  it('gives the last hook its wish, except away from chat_recall', () => {
    expect(settleMode('neutral', ['meta', 'playful'])).toBe('playful');
    expect(settleMode('meta', [])).toBe('meta');
    expect(settleMode('chat_recall', ['playful'])).toBe('chat_recall');
  });
});
