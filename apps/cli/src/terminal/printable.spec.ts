import { describe, expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import { table } from './layout.js';
import { literal, printable, printableJson } from './printable.js';

const OBEYED = ['\x1b', '\x07', '\b', '\r', '\x9b', '\x9d', '\x7f', '\u202e', '\u2066', '\u200f', '\u2028'];
const trickyText = fc.string({
  unit: fc.oneof(fc.constantFrom(...OBEYED, '\\', '"'), fc.string({ unit: 'binary' })),
});
const SEEDED = { seed: 11, numRuns: 300 };

describe('printable', () => {
  it('spells out escape sequences, carriage returns and direction overrides', () => {
    expect(printable('\x1b[2Jsafe\rfake \u202egpj.sh')).toBe(
      String.raw`\u001b[2Jsafe\u000dfake \u202egpj.sh`,
    );
  });

  it('leaves any script, emoji, tabs and line breaks as they are', () => {
    const text = 'שלום\tمی‌خواهم 日本語\n👩‍🌾 café';
    expect(printable(text)).toBe(text);
    expect(printable('one\r\ntwo')).toBe('one\ntwo');
  });

  it('lets nothing through that a terminal obeys', async () => {
    const property = fc.asyncProperty(trickyText, async (text) => {
      expect(OBEYED.filter((character) => printable(text).includes(character))).toEqual([]);
    });
    await fc.assert(property, SEEDED);
  });
});

it('shows the invisible characters of what is to be approved', () => {
  expect(literal('rm a\u200bb \u{e0041}\r\n')).toBe(String.raw`rm a\u200bb \udb40\udc41\u000d` + '\n');
});

it('prints JSON that reads back unchanged', async () => {
  const property = fc.asyncProperty(trickyText, async (text) => {
    expect(JSON.parse(printableJson({ [text]: text }))).toEqual({ [text]: text });
  });
  await fc.assert(property, SEEDED);
});

it('keeps a row of a table on one line', () => {
  const rows = [{ id: 'a1', text: 'first\nb2  forged' }];
  expect(table(rows, { id: ({ id }) => id, text: ({ text }) => text }, '')).toBe(
    'ID  TEXT\na1  first b2 forged',
  );
});
