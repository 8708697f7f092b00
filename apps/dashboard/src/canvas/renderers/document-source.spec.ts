import { expect, it } from '@jest/globals';
import { sourceOf } from './document-source';

const ORIGIN = 'https://steward.example';
const FILE = '/api/files/0b0e7c1e-52d5-4f0a-9d0c-6f1a2b3c4d5e';

it.each([
  [FILE, { url: `${FILE}/view` }],
  [`${ORIGIN}${FILE}/view`, { url: `${FILE}/view` }],
  ['/api/plugin-assets/bees/queen.png?size=64', { url: '/api/plugin-assets/bees/queen.png?size=64' }],
  ['/api/pages/bees/x/../log?hive=1', { url: '/api/pages/bees/log?hive=1', query: 'log' }],
])('loads %s', (src, source) => {
  expect(sourceOf(src, 'bees', ORIGIN)).toEqual(source);
});

it.each([
  '/api/profile',
  '/api/files/library',
  `${FILE}/details`,
  `${FILE}/../../profile`,
  `//other.example${FILE}`,
  '/api/pages/bees',
  '/api/pages/bank/balance',
  '/api/pages/bees/%2e%2e/bank/balance',
  '/api/pages/bees/..\\bank\\balance',
  '/api/plugin-assets/bank/logo',
  '/api/plugin-assets/bees/..%2Fbank%2Flogo',
])('does not load %s', (src) => {
  expect(sourceOf(src, 'bees', ORIGIN)).toBeUndefined();
});
