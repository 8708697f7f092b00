import { Command } from 'nest-commander';
import { CommandGroup } from '../commands/base.js';

@Command({ name: 'reminders', subCommands: [] })
export class RemindersCommand extends CommandGroup {}
