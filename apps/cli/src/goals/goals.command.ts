import { Command } from 'nest-commander';
import { CommandGroup } from '../commands/base.js';

@Command({ name: 'goals', subCommands: [] })
export class GoalsCommand extends CommandGroup {}
