import type { CommandGroup } from '../commands/base.js';

export const HOME_COMMANDS: (typeof CommandGroup)[] = [];
