import { describe, expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import { WireIds, wireNameOf } from './wire-names.js';

describe('wire names', () => {
  it('writes a dot as two underscores', () => {
    expect(wireNameOf('host.exec')).toBe('host__exec');
    expect(wireNameOf('memory.get_preferences')).toBe('memory__get_preferences');
  });

  it('are accepted by every provider, and differ when the names do', async () => {
    const unit = fc.constantFrom('a', '7', '.', '_', '__', '-', 'é', ' ', 'x'.repeat(31));
    const names = fc.uniqueArray(fc.string({ unit, maxLength: 6 }), { minLength: 30, maxLength: 60 });
    const property = fc.property(names, (given) => {
      const wire = given.map(wireNameOf);
      for (const name of wire) expect(name).toMatch(/^[A-Za-z_][\w-]{0,63}$/);
      expect(new Set(wire).size).toBe(given.length);
    });
    await fc.assert(property, { seed: 7, numRuns: 50 });
  });
});

describe('wire ids', () => {
  const idsOf = (given: string[]) => {
    const ids = new WireIds();
    return given.map((id) => ids.next(id));
  };

  it('keep what is usable, replace the rest, and do not change as the transcript grows', () => {
    const given = ['call_0', 'call_0', 'functions.look:1', 'toolu_9', 'call_0'];
    const ids = idsOf(given);
    expect([ids[0], ids[3]]).toEqual(['call_0', 'toolu_9']);
    expect(new Set(ids).size).toBe(5);
    expect(ids.join('')).toMatch(/^\w+$/);
    expect(idsOf(given.slice(0, 3))).toEqual(ids.slice(0, 3));
  });
});
