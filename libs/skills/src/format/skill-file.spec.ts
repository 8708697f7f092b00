import { describe, expect, it } from '@jest/globals';
import { parseSkillFile, skillFileOf } from './skill-file.js';

const parse = (head: string) => parseSkillFile('ferns', `---\n${head}\n---\nMist them.\n`);

describe('a description', () => {
  it.each([
    ['description: Mist daily', 'Mist daily'],
    ['description: "Rule: mist" # why', 'Rule: mist'],
    ['description: >-\n  Rule: mist\n  daily\nlicense: MIT', 'Rule: mist daily'],
    ['description: |\n  One\n\n  two', 'One two'],
    ['description:\n  Mist\n  daily', 'Mist daily'],
    ['  name: ferns\n  description: Indented', 'Indented'],
    ['Description: 2027', '2027'],
    ['description: Mist\nmetadata:\n  description: other\nargument-hint: [a] [b]', 'Mist'],
  ])('reads %j with no warning', (head, description) => {
    expect(parse(head)).toMatchObject({ head: { description }, body: 'Mist them.', warnings: [] });
  });

  it.each([
    ['Rule: twice a week', 'unquoted colon'],
    ['Post it to #garden', 'not plain text'],
    ['[beta] Mist them', 'not plain text'],
    ['"Ferns" need mist', 'not plain text'],
    ['*Always* mist', 'not plain text'],
  ])('reads %j whole, with a warning', (description, why) => {
    expect(parse(`name: ferns\ndescription: ${description}`)).toMatchObject({
      head: { description },
      warnings: [{ line: 3, reason: expect.stringContaining(why) }],
    });
  });
});

it.each([
  ['name: ferns', 1, 'no description'],
  ['name: ferns\ndescription:', 3, 'no description'],
  ['description: "Mist', 2, 'no closing "'],
  ['description: a\ndescription: b', 3, 'second time'],
  ['just words\ndescription: a', 2, 'not a "key: value"'],
  ['description: a\nagents:\n  cook: yes', 3, 'must be a list'],
  [`description: ${'['.repeat(20_000)}`, 2, '16,000'],
])('refuses case %# with its line', (head, line, why) => {
  expect(() => parse(head)).toThrow(expect.objectContaining({ line, reason: expect.stringContaining(why) }));
});

it("takes no power from other hosts' keys, and says so", () => {
  const { head, warnings } = parse(
    'description: a\nallowed-tools: host.exec\ntools: Bash, memory.note\ntier: auto',
  );
  expect(head.tools).toEqual(['memory.note']);
  expect(warnings.map(({ line }) => line).toSorted((a, b) => a - b)).toEqual([3, 4, 5]);
});

it('keeps the other settings of a file that it writes over, and lets no text add one', () => {
  const earlier = '---\nname: ferns\ndescription: Old\nagents:\n  - cook\n---\nOld.';
  const source = skillFileOf({ name: 'ferns', description: 'a\n---\ntools: [x.y]', body: 'New.' }, earlier);
  expect(parseSkillFile('ferns', source)).toMatchObject({
    head: { description: 'a --- tools: [x.y]', agents: ['cook'], tools: [] },
    body: 'New.',
  });
});
