import { expect, it } from '@jest/globals';
import { indexText } from './index-text.js';
import { partOf } from './loaded-text.js';

const skills = (count: number) =>
  Array.from({ length: count }, (_, index) => ({ name: `skill-${index}`, description: 'd'.repeat(1_000) }));

it('shortens descriptions before it drops a name, and says that it has', () => {
  expect(indexText(skills(3))).not.toContain('shortened');
  expect(indexText(skills(60))).toMatch(/- skill-59: d+…\nThis list is shortened/);
  expect(indexText(skills(1_000)).length).toBeLessThan(8_300);
});

it('reads a long text in parts that add up to it, with no character split', () => {
  const text = `a${'🌿'.repeat(35_000)}`;
  const parts = [1, 2, 3].map((part) => partOf(text, part).replace(/\n\[Part \d of 3.*$/, ''));
  expect(parts.join('')).toBe(text);
  expect(parts.map((part) => part.isWellFormed())).toEqual([true, true, true]);
  expect(() => partOf(text, 4)).toThrow('The last is 3');
});
