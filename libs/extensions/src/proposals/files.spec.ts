import { expect, it } from '@jest/globals';
import { faultsInFiles, pluginFiles, tidied } from './files.js';

const faultsOf = (...paths: string[]) => faultsInFiles(tidied(paths.map((path) => ({ path, text: '' }))));

it.each([
  '../out.py',
  '/etc/out.py',
  'a/../../out.py',
  'a//b.py',
  'a\\b.py',
  '.compiled/index.json',
  'node_modules/zod/index.js',
  'data/seed.json',
  'a/b/c/d/e/f.py',
  'run\u202Eyp.txt',
  'fast.so',
  'site.pth',
])('refuses the path %s', (path) => {
  expect(faultsOf(path)).toHaveLength(1);
});

it('refuses paths that one disk or another would take for the same', () => {
  expect(faultsOf('a.py', './A.py', 'b.py', 'b.py/c.py').map(({ file }) => file)).toEqual(['A.py', 'b.py']);
  expect(faultsOf('PLUGIN.md', './scripts/__init__.py', 'src/skills/a-b/references/c.md')).toEqual([]);
});

it.each([
  ['# coding: utf-7\n', 1],
  ['\uFEFF#!/usr/bin/python3\r# -*- coding: unicode_escape -*-\r', 1],
  ['# \u2028 coding=utf-7\n', 1],
  ['# \u2028\n# coding=utf-7\n', 1],
  ['# -*- coding: UTF-8 -*-\n', 0],
  ['\n\n# encoding: what it says\n', 0],
])('holds a script to the encoding in which the owner reads it: %j', (text, count) => {
  expect(faultsInFiles(tidied([{ path: 'a.py', text }]))).toHaveLength(count);
});

it('bounds the number and the size of the files', () => {
  const many = (count: number, length: number) =>
    pluginFiles.safeParse(Array.from({ length: count }, () => ({ path: 'a.py', text: 'x'.repeat(length) })))
      .success;
  expect([many(30, 1), many(31, 1), many(2, 100_000), many(2, 100_001)]).toEqual([true, false, true, false]);
});
