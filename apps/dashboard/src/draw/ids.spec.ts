import { expect, it } from '@jest/globals';
import { assetPath } from '#libs/plugin-sdk';
import { assetUrl } from './ids';

it('takes the same keys of assets as the SDK', () => {
  const keys = ['a', 'logo.v2_x-1', 'a..b', 'a.', 'a-', '.a', 'A', 'a/b', '', 'a'.repeat(96), 'a'.repeat(97)];
  expect(keys.map((key) => assetUrl('bees', key) ?? null)).toEqual(keys.map((key) => assetPath('bees', key)));
});
