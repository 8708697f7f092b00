import { GlancesCommand } from './glances.command.js';
import { HomeCommand } from './home.command.js';
import { LockCommand } from './lock.command.js';
import { WidgetsCommand } from './widgets.command.js';

export const HOME_COMMANDS = [HomeCommand, WidgetsCommand, GlancesCommand, LockCommand];
