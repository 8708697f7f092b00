import { describe, expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import { checkText } from '../../../../test/harness/telegram/rules.js';
import { fromMarkdown } from './markdown.js';
import { type RichText, unformatted } from './rich-text.js';
import { split } from './split.js';

const stylesOf = ({ text, entities }: RichText) =>
  entities.map(({ type, offset, length }) => `${type}: ${text.slice(offset, offset + length)}`);
const visible = (text: string) => text.replaceAll(/\s/g, '');

describe("a model's Markdown", () => {
  it.each([
    [
      '# Plan\n\nDo *this* and `that`',
      'Plan\n\nDo this and that',
      ['bold: Plan', 'italic: this', 'code: that'],
    ],
    ['- one\n  1. two', '• one\n    1. two', []],
    ['| a | bb |\n|---|---|\n| ccc | d |', 'a    bb\nccc  d', ['pre: a    bb\nccc  d']],
    ['[docs](https://example.test/a_b)', 'docs', ['text_link: docs']],
    ['[here](http://localhost:4780/x)', 'here (http://localhost:4780/x)', []],
    ['3*4 and 5*6 <b>', '3*4 and 5*6 <b>', []],
  ])('%j reads as it was meant', async (source, text, styles) => {
    const rendered = await fromMarkdown(source);
    expect([rendered.text, stylesOf(rendered)]).toEqual([text, styles]);
  });

  it.each([
    [
      'padding',
      `${`|${'x'.repeat(40)}`.repeat(50)}|\n${'|-'.repeat(50)}|\n${`${'|'.repeat(50)}x|\n`.repeat(70)}`,
    ],
    ['formatting', '*a* '.repeat(5_001)],
  ])('is sent as it was written when its %s would flood the chat', async (_, source) => {
    expect(await fromMarkdown(source)).toEqual({ text: source, entities: [] });
  });

  it('becomes parts that Telegram accepts, with or without formatting, and loses nothing between them', async () => {
    const marks = [
      '**',
      '*',
      '_',
      '`',
      '~~',
      '\n',
      '\n\n',
      '\n```\n',
      '> ',
      '- ',
      '# ',
      ' ',
      '<',
      '&',
      '🌿',
      '👩‍👩‍👧',
    ];
    const words = ['word', '[a `b`](https://example.test/x)', '**b** '.repeat(60), 'x'.repeat(1_500)];
    const piece = fc.constantFrom(...marks, ...words);
    const property = fc.asyncProperty(fc.array(piece, { maxLength: 80, size: 'max' }), async (pieces) => {
      const whole = await fromMarkdown(pieces.join(''));
      const parts = [...split(whole)];
      for (const part of parts) {
        checkText(part.text, part.entities);
        checkText(unformatted(part).text);
      }
      expect(visible(parts.map(({ text }) => text).join(''))).toBe(visible(whole.text));
    });
    await fc.assert(property, { seed: 14, numRuns: 150 });
  });
});
