import { Command } from 'nest-commander';
import { CommandGroup } from '../commands/base.js';

@Command({ name: 'missions', subCommands: [] })
export class MissionsCommand extends CommandGroup {}
