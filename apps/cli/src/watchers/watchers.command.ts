import { Command } from 'nest-commander';
import { CommandGroup } from '../commands/base.js';

@Command({ name: 'watchers', subCommands: [] })
export class WatchersCommand extends CommandGroup {}
