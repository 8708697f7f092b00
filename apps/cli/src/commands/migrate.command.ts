import { Command, CommandRunner } from 'nest-commander';
import { loadConfig } from '#libs/kernel';
import { indent } from '../terminal/layout.js';
import { Output } from '../terminal/output.js';

@Command({ name: 'migrate', description: 'Bring the database up to date, as every start does' })
export class MigrateCommand extends CommandRunner {
  constructor(private readonly output: Output) {
    super();
  }

  async run(): Promise<void> {
    const { migrate, openDatabase } = await import('#libs/database');
    const database = await openDatabase(loadConfig());
    const applied = await migrate(database.url).finally(() => database.close());
    const text =
      applied.length > 0 ? `Applied:\n${indent(applied.join('\n'))}` : 'The database is up to date.';
    this.output.result({ applied }, text);
  }
}
