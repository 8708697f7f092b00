import { describe, expect, it } from '@jest/globals';
import { baseUrlOf, keyOf } from './drafts.js';

describe("an account's address", () => {
  it.each([
    [' HTTP://Models.test:80/v1/ \n', 'http://models.test/v1'],
    ['https://models.test/v1/chat/completions', 'https://models.test/v1'],
    ['http://[::1]:8080/', 'http://[::1]:8080'],
  ])('reads %j as %s', (given, kept) => {
    expect(baseUrlOf(given)).toBe(kept);
  });

  it.each(['localhost:11434', 'file:///models', 'https://me:pw@models.test', 'https://models.test?key=k'])(
    'refuses %s',
    (given) => {
      expect(() => baseUrlOf(given)).toThrow(/^The address/);
    },
  );
});

describe('a pasted key', () => {
  it('loses the space around it', () => {
    expect(keyOf('\uFEFF sk-abc\r\n')).toBe('sk-abc');
    expect(keyOf('  ')).toBeUndefined();
  });

  it('is refused when it could not go in a header', () => {
    expect(() => keyOf('sk-abc\r\nx-other: 1')).toThrow('Copy it again');
  });
});
