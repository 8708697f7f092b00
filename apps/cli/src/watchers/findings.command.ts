import { Command } from 'nest-commander';
import { CommandGroup } from '../commands/base.js';

@Command({ name: 'findings', subCommands: [] })
export class FindingsCommand extends CommandGroup {}
