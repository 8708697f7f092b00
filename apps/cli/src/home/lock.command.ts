import { Command, SubCommand } from 'nest-commander';
import type { LockStatusDto } from '../../../server/src/auth/lock.dto.js';
import { ApiCommand, CommandGroup } from '../commands/base.js';
import { fields } from '../terminal/layout.js';

@SubCommand({ name: 'status', description: 'Say whether a PIN is set, and when an idle browser locks' })
class ShowLock extends ApiCommand {
  async run(): Promise<void> {
    const { hasPin, idleMinutes } = await this.api.get<LockStatusDto>('/api/lock');
    const text = fields({
      PIN: hasPin ? 'set' : 'none',
      'Locks when idle': idleMinutes === null ? 'never' : `after ${idleMinutes} min`,
    });
    this.output.result({ hasPin, idleMinutes }, text);
  }
}

@SubCommand({ name: 'reset', description: 'Clear a forgotten PIN, which unlocks every browser' })
class ResetLock extends ApiCommand {
  async run(): Promise<void> {
    await this.api.delete('/api/lock/pin');
    this.output.result({ hasPin: false }, 'The PIN is cleared. Set a new one under Settings → Access.');
  }
}

@Command({ name: 'lock', description: "The dashboard's lock screen", subCommands: [ShowLock, ResetLock] })
export class LockCommand extends CommandGroup {}
