import { randomBytes } from 'node:crypto';
import { describe, expect, it } from '@jest/globals';
import { KEY_BYTES, seal, unseal } from './seal.js';

describe('a sealed value', () => {
  const key = randomBytes(KEY_BYTES);
  const sealed = seal(key, 'row-1', 'clé secrète');

  it('opens with its key and id', () => {
    expect(unseal(key, 'row-1', sealed)).toBe('clé secrète');
  });

  it('differs each time', () => {
    expect(seal(key, 'row-1', 'clé secrète')).not.toEqual(sealed);
  });

  it('does not open with another key or id', () => {
    expect(unseal(randomBytes(KEY_BYTES), 'row-1', sealed)).toBeUndefined();
    expect(unseal(key, 'row-2', sealed)).toBeUndefined();
  });

  it('does not open once any byte is changed or cut', () => {
    for (const [index, byte] of sealed.entries()) {
      expect(unseal(key, 'row-1', Buffer.from(sealed.with(index, byte ^ 1)))).toBeUndefined();
      expect(unseal(key, 'row-1', sealed.subarray(0, index))).toBeUndefined();
    }
  });
});
