import { globSync, readFileSync } from 'node:fs';
import { expect, it } from '@jest/globals';

// nest-commander finds a subcommand by the name of its class, so a namesake would run in its place.
it('gives no two commands the same class name', () => {
  const names = globSync('apps/cli/src/**/*.ts').flatMap(
    (file) => readFileSync(file, 'utf8').match(/(?<=class )\w+(?= extends)/g) ?? [],
  );
  expect(names).toContain('AskCommand');
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});
