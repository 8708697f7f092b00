import { describe, expect, it } from '@jest/globals';
import { reduced, type Schema, withoutLargeSizes, withPlainRoot } from './schemas.js';

const objectOf = (properties: Schema, rest: Schema = {}) => ({ type: 'object', properties, ...rest });

describe('a reduced schema', () => {
  it('drops unknown keywords, and keeps properties that are named like them', () => {
    const schema = objectOf({
      count: { type: ['integer', 'string'] },
      scale: { const: 'celsius' },
      labels: { type: 'object', patternProperties: { '^x-': { type: 'string' } } },
      not: { type: 'boolean' },
      const: { type: ['string', 'null'], not: { const: '' } },
    });
    expect(reduced(schema)).toEqual(
      objectOf({
        count: { anyOf: [{ type: 'integer' }, { type: 'string' }] },
        scale: { type: 'string', enum: ['celsius'] },
        labels: objectOf({}),
        not: { type: 'boolean' },
        const: { type: 'string', nullable: true },
      }),
    );
  });

  it('tells the model of allowed values that are not strings', () => {
    expect(reduced({ type: 'integer', enum: [1, 2], description: 'Floor.' })).toEqual({
      type: 'integer',
      description: 'Floor. One of [1,2].',
    });
  });

  it('writes references in place, and leaves a recursive one open', () => {
    const node = objectOf({ children: { type: 'array', items: { $ref: '#/$defs/a~1node' } } });
    const schema = objectOf({ tree: { $ref: '#/$defs/a~1node' } }, { $defs: { 'a/node': node } });
    expect(reduced(schema)).toEqual(objectOf({ tree: objectOf({ children: { type: 'array', items: {} } }) }));
  });

  it('merges allOf, and requires only what it describes', () => {
    const allOf = [
      objectOf({ a: { type: 'string' } }, { required: ['a', 'ghost'] }),
      objectOf({ b: { type: 'array' } }),
    ];
    expect(reduced({ allOf })).toEqual(
      objectOf({ a: { type: 'string' }, b: { type: 'array', items: {} } }, { required: ['a'] }),
    );
  });

  it('is refused when references would multiply it without bound', () => {
    const levels = Array.from({ length: 40 }, (_, level) => {
      const next = { $ref: `#/$defs/${level + 1}` };
      return [level, objectOf({ left: next, right: next })];
    });
    const $defs = { ...Object.fromEntries(levels), 40: {} };
    expect(() => reduced({ $ref: '#/$defs/0', $defs })).toThrow('expands to more than');
  });
});

describe('size limits', () => {
  it('are stated only when small, whatever the properties are called', () => {
    const code = { type: 'string', maxLength: 8 };
    const port = { type: 'integer', maximum: 65_535 };
    const lines = { type: 'array', maxItems: 9_000, items: { type: 'string', maxLength: 32_000 } };
    expect(withoutLargeSizes(objectOf({ maxLength: code, port, lines }))).toEqual(
      objectOf({ maxLength: code, port, lines: { type: 'array', items: { type: 'string' } } }),
    );
  });
});

describe('a plain root', () => {
  it("offers every branch's fields, and requires none of them", () => {
    const oneOf = [
      objectOf({ kind: { const: 'a' }, size: { type: 'number' } }, { required: ['size'] }),
      objectOf({ kind: { const: 'b' } }),
    ];
    expect(withPlainRoot({ $schema: 'any', oneOf })).toEqual(
      objectOf({ kind: { anyOf: [{ const: 'a' }, { const: 'b' }] }, size: { type: 'number' } }),
    );
  });
});
