import { Command } from 'nest-commander';
import { CommandGroup } from '../commands/base.js';

@Command({ name: 'notifications', subCommands: [] })
export class NotificationsCommand extends CommandGroup {}
