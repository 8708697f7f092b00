import { describe, expect, it } from '@jest/globals';
import { descriptorOfHooks } from './descriptor.js';
import { FrontMatter } from './front-matter.js';
import { parseManifest } from './manifest.js';

const CRON = '{ type: cron, schedule: "0 7 * * *", entry: scripts/hook.py }';

const read = (...lines: string[]) =>
  parseManifest(['---', ...lines, '---', 'Prose.'].join('\n'), (path) => path === 'scripts/hook.py');
const withCron = (...lines: string[]) => read('name: ferry', `hooks: [${CRON}]`, ...lines);

it('gives each hook an id and its defaults, and each callable a gated tool', () => {
  const manifest = read(
    'name: ferry',
    'version: 1.10',
    'hooks:',
    `  - ${CRON}`,
    '  - { type: cron, schedule: " */5  * * * *", entry: .\\scripts\\hook.py, timeout: 7 }',
    '  - { type: pre_reflection, entry: scripts/hook.py, priority: 9 }',
    '  - type: callable',
    '    name: next_boat',
    '    entry: scripts/hook.py',
    '    description: The next boat.',
    '    when_to_use: Before a trip.',
    '    requires_approval: yes',
    '    args_schema: { properties: { n: { type: integer } } }',
    'permissions: { network: on, llm: no, max_priority: urgent }',
    'hosts: [Ferry.example, { host: "*.tides.example", why: Tides }]',
  );

  expect([manifest.faults, manifest.warnings]).toEqual([[], []]);
  expect(descriptorOfHooks(manifest)).toMatchObject({
    version: '1.10.0',
    sources: [],
    network: [{ host: 'ferry.example' }, { host: '*.tides.example', why: 'Tides' }],
    hookSet: {
      permissions: ['network'],
      maxPriority: 'urgent',
      hooks: [
        { id: 'cron', timeoutSeconds: 120, priority: 50 },
        { id: 'cron-2', timeoutSeconds: 7, schedule: '*/5 * * * *', entry: 'scripts/hook.py' },
        { id: 'pre_reflection', target: 'all', priority: 9 },
        { id: 'next_boat', requiresApproval: true },
      ],
    },
    tools: [
      {
        name: 'ferry.next_boat',
        tier: 'gated',
        description: 'The next boat.\nWhen to use it: Before a trip.',
        inputSchema: { type: 'object', properties: { n: { type: 'integer' } } },
        timeoutMs: 35_000,
      },
    ],
  });
});

it('reports every fault at once, each on its line', () => {
  const { faults } = read(
    'name: Ferry Times',
    'version: soon',
    'active: maybe',
    'hooks:',
    '  - type: cron',
    '    schedule: "0 7 * *"',
    '    entry: ../outside.py',
    '    timeout: 0',
    '  - type: callable',
    '    name: cron',
    '    entry: scripts/hook.sh',
    '    description: Asks.',
    '    args_schema: { properties: { a: { type: wide } } }',
    '  - { type: post_reflection, target: evening }',
    '  - just words',
    'hosts: [ferry.example, "https://ferry.example/api"]',
    'settings_schema:',
    '  - { key: stop, type: select, options: [north, south], default: east }',
    '  - { key: stop, type: integer, min: 5, max: 1 }',
  );

  expect(faults.map(({ line, problem }) => [line, problem])).toEqual(
    [
      [2, '"Ferry Times" as its name'],
      [3, '"soon" as its version'],
      [4, 'must be true or false'],
      [7, 'It needs five fields'],
      [8, "not among the plugin's files"],
      [9, '0 as its timeout'],
      [11, 'a name that is taken'],
      [12, 'not a Python script'],
      [14, 'args_schema that cannot be used'],
      [15, 'Hook 3 has no entry'],
      [15, '"evening" as its target'],
      [16, 'Hook 4 is not a mapping'],
      [17, 'not the name of a host'],
      [17, 'lacks the network permission'],
      [19, 'must be one of north, south'],
      [20, 'above its max'],
      [20, 'repeats the key stop'],
    ].map(([line, words]) => [line, expect.stringContaining(String(words))]),
  );
});

it('only warns of what will have no effect', () => {
  const { faults, warnings, hookSet } = read(
    'name: ferry',
    'colour: blue',
    'hooks:',
    '  - { type: soul_engine, target: profile_gap, entry: scripts/hook.py }',
    'permissions:',
    '  write_db: true',
    '  network: true',
    'settings_schema: [{ key: pin, type: password, default: "1234" }]',
  );

  expect(faults).toEqual([]);
  expect(warnings).toEqual([
    expect.stringMatching(/^PLUGIN.md:3: .*"colour"/),
    expect.stringMatching(/^PLUGIN.md:5: Hook 1 never runs/),
    expect.stringMatching(/^PLUGIN.md:7: .*write_db is retired/),
    expect.stringMatching(/^PLUGIN.md:8: .*names no host/),
    expect.stringMatching(/^PLUGIN.md:9: A password has no default/),
  ]);
  expect(hookSet).toMatchObject({ hooks: [], permissions: ['network'] });
  expect(hookSet.settings[0]).not.toHaveProperty('default');
});

it('takes a text setting as it was typed', () => {
  const { hookSet } = withCron(
    'settings_schema:',
    '  - { key: floor, type: string, default: 0.180 }',
    '  - { key: size, type: select, options: [1, 2.50], default: 2.50 }',
  );

  expect(hookSet.settings).toMatchObject([{ default: '0.180' }, { options: ['1', '2.50'], default: '2.50' }]);
});

it('reads the no-break spaces of a pasted text as YAML means them', () => {
  const { hookSet } = withCron('permissions:', '\u00A0\u00A0llm:\u00A0true\u00A0# Pasted');

  expect(hookSet.permissions).toEqual(['llm']);
});

describe('a file that cannot be read', () => {
  const doubling = Array.from({ length: 30 }, (_, at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]`);

  it.each([
    ['no front matter', '# Ferry', 1, 'no front matter'],
    ['a list', '---\n- name\n---', 1, 'holds no settings'],
    ['a tab', '---\nhooks:\n\t- type: cron\n---', 3, 'not YAML'],
    ['a bare star', '---\nname: a\nschedule: */5 * * * *\n---', 3, 'not YAML'],
    ['aliases that multiply', ['---', 'a0: &a0 x', ...doubling, '---'].join('\n'), 1, 'cannot be read'],
    ['a loop', '---\na: &a [*a]\n---', 1, 'cannot be read'],
    ['deep nesting', `---\na: ${'['.repeat(200)}${']'.repeat(200)}\n---`, 1, 'cannot be read'],
    ['too much', `---\nname: a\n---\n${'é'.repeat(70_000)}`, undefined, 'larger than 128 KiB'],
  ])('has one fault for %s', (_what, source, line, words) => {
    const { faults } = parseManifest(source, () => true);

    expect(faults.map((fault) => [fault.line, fault.problem])).toEqual([
      [line, expect.stringContaining(words)],
    ]);
  });
});

it.each([
  ['no hooks', read('name: ferry', 'hooks: []'), 'has no hooks'],
  ['too many hooks', read('name: ferry', `hooks: [${Array(51).fill(CRON).join()}]`), 'lists 51'],
  ['a key given twice', withCron('name: other'), 'gives name twice'],
  ['two caps', withCron('max_priority: low', 'permissions: { max_priority: high }'), 'both low and high'],
  [
    'a day that never comes',
    read('name: a', `hooks: [${CRON.replace('7 * *', '7 31 2')}]`),
    'No date matches',
  ],
])('refuses %s', (_what, { faults }, words) => {
  expect(faults.map(({ problem }) => problem)).toEqual([expect.stringContaining(words)]);
});

it.each([
  [
    '\n---\nname: é\nactive:   yes # On\nhooks: []\n---\nactive: true',
    '\n---\nname: é\nactive:   false # On\nhooks: []\n---\nactive: true',
  ],
  ['---\n  name: a\n  hooks: []\n---\n', '---\n  name: a\n  active: false\n  hooks: []\n---\n'],
  ['---\n{ name: a, hooks: [] }\n---\n', '---\n{ name: a, active: false, hooks: [] }\n---\n'],
  ['---\nactive:\nhooks: []\n---\n', '---\nactive: false \nhooks: []\n---\n'],
])('sets active in %j and touches nothing else', (source, expected) => {
  expect(new FrontMatter(source).withActive(false)).toBe(expected);
});
