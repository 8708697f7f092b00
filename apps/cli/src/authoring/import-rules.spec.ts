import { expect, it } from '@jest/globals';
import { problemsIn } from './import-rules.js';

it.each([
  ['src/a.ts', "import { x } from 'steward-host';", 'It imports steward-host.'],
  ['src/a.ts', "import type { X } from '@buddi/core/db';", 'Import @buddi/core/plugin'],
  ['src/a.ts', "export * from 'steward-host/testing';", 'in a test'],
  ['src/a.ts', "const m = await import( /* why */ '@buddi/gateway');", 'not part of the plugin contract'],
  ['src/a.cjs', 'require(`@buddi/tool-web/x`)', 'not part of the plugin contract'],
  ['src/a.ts', "import '../../other/index.js';", 'outside the package'],
  ['src/a.test.ts', "import '/opt/thing.js';", 'outside the package'],
  ['src/a.ts', 'db.query(`select ${a}\n FROM core.events`)', 'schema core'],
  ['src/a.ts', 'db.query(\'update "steward"."actions" set x = 1\')', 'schema steward'],
  ['migrations/001.sql', 'create table t (id uuid references steward.files);', 'schema steward'],
])('finds the breach in %s: %s', (file, source, message) => {
  expect(problemsIn(file, `\uFEFF// é\r\n${source}`)).toEqual([
    { file, line: expect.any(Number), message: expect.stringContaining(message) },
  ]);
});

it.each([
  ['src/a.ts', "import { defineTool } from 'steward-host/plugin'; import '../lib/b.js';"],
  ['src/a.test.ts', "import 'steward-host/testing'; sql('select 1 from steward.actions');"],
  ['src/a.ts', "// import 'steward-host'\n/* select * from core.events */"],
  ['src/a.ts', 'log(`from ${steward.plugin}`); const name = "steward-host";'],
  ['migrations/001.sql', '-- not from core.events\n/* nor from\n join steward.files */ select 1;'],
])('passes %s: %s', (file, source) => {
  expect(problemsIn(file, source)).toEqual([]);
});

it('counts lines through comments, templates and CRLF', () => {
  const source = "/* a\r\nb */\r\nconst t = `\r\n`;\r\nimport 'steward-host';";
  expect(problemsIn('a.ts', source)).toMatchObject([{ line: 5 }]);
});
