import { DelegatesCommand } from './delegates.command.js';
import { GroupsCommand } from './groups.command.js';
import { WorkCommand } from './work.command.js';

export const TEAM_COMMANDS = [GroupsCommand, WorkCommand, DelegatesCommand];
