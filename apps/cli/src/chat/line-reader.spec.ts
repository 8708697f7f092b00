import { PassThrough } from 'node:stream';
import { setImmediate as settle } from 'node:timers/promises';
import { describe, expect, it, jest } from '@jest/globals';
import { LineReader } from './line-reader.js';

function terminal() {
  const keys = Object.assign(new PassThrough(), { isTTY: true });
  const onInterrupt = jest.fn();
  return { keys, onInterrupt, reader: new LineReader(keys, new PassThrough().resume(), onInterrupt) };
}

describe('in a terminal', () => {
  it('does not take a yes that was typed before the question for its answer', async () => {
    const { keys, reader } = terminal();
    keys.write('yes\r');
    await settle();

    const answer = reader.answer('? ', new AbortController().signal);
    keys.write('no\r');

    expect(await answer).toBe('no');
    expect(await reader.message('> ')).toBe('yes');
  });

  it('makes one message of lines pasted together', async () => {
    const { keys, reader } = terminal();
    const message = reader.message('> ');
    keys.write('eggs\rflour\r');
    expect(await message).toBe('eggs\nflour');
  });

  it("holds a marked paste until the owner's own Enter", async () => {
    const { keys, reader } = terminal();
    const message = reader.message('> ');
    keys.write('\u001b[200~eggs\rflour\u001b[201~');
    await settle();
    keys.write(' and milk\r');
    expect(await message).toBe('eggs\nflour and milk');
  });

  it('gives up on a question that is withdrawn', async () => {
    const question = new AbortController();
    const answer = terminal().reader.answer('? ', question.signal);
    question.abort();
    expect(await answer).toBeUndefined();
  });

  it('reports Ctrl-C, and ends at Ctrl-D', async () => {
    const { keys, reader, onInterrupt } = terminal();
    keys.write('\x03\x04');
    expect(await reader.message('> ')).toBeUndefined();
    expect(onInterrupt).toHaveBeenCalledTimes(1);
  });
});
