import { Command } from 'nest-commander';
import { CommandGroup } from '../commands/base.js';

@Command({ name: 'telegram', subCommands: [] })
export class TelegramCommand extends CommandGroup {}
