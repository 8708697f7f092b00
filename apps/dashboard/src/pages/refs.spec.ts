import { describe, expect, it } from '@jest/globals';
import { hrefOf } from './links';
import { argsOf, holds, keyedRows, worded } from './refs';

describe('a condition', () => {
  const data = { state: 'new', count: 0, tags: ['a'] };

  it.each([
    [{ path: 'state', equals: 'new' }, true],
    [{ path: 'state', in: ['old', 'new'], not: true as const }, false],
    [{ path: 'count', equals: false }, false],
    [{ path: 'count', equals: '0' }, false],
    [{ path: 'absent', equals: null }, true],
    [{ path: 'tags', equals: ['a'] }, true],
  ])('%j is %s', (condition, expected) => {
    expect(holds(condition, data)).toBe(expected);
  });
});

it('fills placeholders once, from the row before the answer', () => {
  const subject = { data: { name: 'list', shop: 'Vale' }, row: { name: '{count}' }, selected: [7] };
  expect(worded('{count} {pot|pots} for {name} at {shop}{absent}', subject)).toBe(
    '1 pot for {count} at Vale',
  );
  expect(worded('{count} {pot|pots}', { data: null, selected: [] })).toBe('0 pots');
});

it("finds no argument among an object's inherited members", () => {
  const refs = { a: { field: 'constructor' }, b: { param: 'toString' }, c: { row: 'constructor' } };
  expect(JSON.stringify(argsOf(refs, { data: {}, row: {}, fields: {} }, {}))).toBe('{}');
});

it('keeps the first row of each key, and a key of zero', () => {
  const rows = [{ id: 0 }, { id: null }, { id: '0', late: true }, null, { id: 'b' }];
  expect(keyedRows(rows, 'id').map(({ row }) => row)).toEqual([{ id: 0 }, { id: 'b' }]);
});

describe('a link', () => {
  const site = { plugin: 'garden', routes: new Map([['beds', '/p/garden/beds']]) };

  it.each(['http://a.example', 'javascript:alert(1)', '//a.example', '/settings', ''])(
    'does not lead to %j',
    (url) => {
      expect(hrefOf({ href: { const: url } }, null, site)).toBeUndefined();
    },
  );

  it('keeps the data inside its own part of the address', () => {
    const value = { const: '../a?b#c' };
    expect(hrefOf({ page: 'beds', item: value, params: { q: value } }, null, site)).toBe(
      '/p/garden/beds/..%2Fa%3Fb%23c?q=..%2Fa%3Fb%23c',
    );
    expect(hrefOf({ chat: value }, null, site)).toBe('/new/..%2Fa%3Fb%23c?latest');
  });
});
