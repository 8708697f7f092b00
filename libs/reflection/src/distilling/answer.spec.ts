import { describe, expect, it } from '@jest/globals';
import { parseAnswer } from './answer.js';

const GOOD =
  '{"summary": "Bees.", "facts": [{"text": "Keeps\\nbees.", "category": "Habit", "conversation": "2"}]}';

describe("a model's answer", () => {
  it.each([
    GOOD,
    `Here it is:\r\n\`\`\`json\r\n${GOOD}\r\n\`\`\``,
    `<think>Perhaps {"a": 1}?</think>${GOOD}`,
  ])('is read from %j', (reply) => {
    expect(parseAnswer(reply)).toEqual({
      summary: 'Bees.',
      facts: [{ text: 'Keeps bees.', category: 'habit', conversation: 2 }],
    });
  });

  it('loses no fact over a label', () => {
    expect(
      parseAnswer('{"summary": "A\\u0000.", "facts": [{"text": "Sails.", "category": "boats"}]}'),
    ).toMatchObject({
      summary: expect.not.stringContaining('\0'),
      facts: [{ text: 'Sails.', category: 'other', conversation: 0 }],
    });
  });

  it.each([
    ['No.', 'was not JSON'],
    [GOOD.slice(0, -2), 'was not JSON'],
    ['{"summary": "Bees."}', 'facts'],
    ['{"summary": "…", "facts": []}', 'no words'],
    [JSON.stringify({ summary: 'Many.', facts: Array.from({ length: 49 }, () => ({ text: 'One.' })) }), '48'],
  ])('is refused: %#', (reply, cause) => {
    expect(parseAnswer(reply)).toEqual({ problem: expect.stringContaining(cause) });
  });
});
