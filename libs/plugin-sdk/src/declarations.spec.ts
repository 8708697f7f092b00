import { expect, it } from '@jest/globals';
import { authorOfPackageJson, parsePluginAuthor } from './author.js';
import { parsePluginUses, pluginUsesChange } from './uses.js';
import { hostApiProblem } from './version.js';

it('serves a plugin built for an earlier minor, and for an earlier major only with >=', () => {
  const isServed = (range: string) => hostApiProblem(range, '2.9') === undefined;
  expect(['2', '^2.9', '~v2.1.7', '>=1.30', ' >= 2.9.5 '].filter((range) => !isServed(range))).toEqual([]);
  expect(['^2.10', '^1.0', '>=3', '*', 'latest', ''].filter(isServed)).toEqual([]);
});

it('orders areas as the card does, and tells what an update adds and drops', () => {
  expect(parsePluginUses(['files', 'http', 'files'], 'uses')).toEqual({ ok: true, uses: ['http', 'files'] });
  expect(parsePluginUses('http', 'uses').ok).toBe(false);
  expect(pluginUsesChange(['http', 'files'], ['assets', 'http'])).toEqual({
    added: ['assets'],
    removed: ['files'],
  });
});

it('links an author only to an https address', () => {
  expect(authorOfPackageJson('Quay <mail@example.com> (https://example.com)')).toEqual({
    name: 'Quay',
    url: 'https://example.com',
  });
  expect(authorOfPackageJson({ name: 'Quay', url: 'javascript:void 0' })).toEqual({ name: 'Quay' });
  expect(parsePluginAuthor({ name: 'Quay', url: 'http://example.com' }, 'author').ok).toBe(false);
  expect(parsePluginAuthor({ name: 'Quay', email: 'mail@example.com' }, 'author').ok).toBe(false);
});
