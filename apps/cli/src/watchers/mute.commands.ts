import { Option, SubCommand } from 'nest-commander';
import type { MuteDto } from '../../../server/src/watchers/mutes.dto.js';
import { route } from '../api/route.js';
import { ApiCommand } from '../commands/base.js';
import { type Columns, oneLine, table, when } from '../terminal/layout.js';

const COLUMNS: Columns<MuteDto> = {
  id: ({ id }) => id,
  watcher: ({ watcherId }) => watcherId,
  since: ({ createdAt }) => when(createdAt),
  silences: ({ label }) => label,
};

@SubCommand({
  name: 'mute',
  arguments: '<id>',
  description: "Stop telling me this: silence a finding's subject",
})
export class MuteFinding extends ApiCommand {
  async run([findingId]: [string], { kind }: { kind?: boolean }): Promise<void> {
    const mute = await this.api.post<MuteDto>('/api/finding-mutes', { findingId, isWholeKind: kind });
    this.output.result(
      mute,
      `Muted: ${oneLine(mute.label)}\nTake it back with: steward findings unmute ${mute.id}`,
    );
  }

  @Option({ flags: '--kind', description: 'Silence its whole kind' })
  kind(): boolean {
    return true;
  }
}

@SubCommand({ name: 'mutes', description: 'List what you have silenced' })
export class ListMutes extends ApiCommand {
  async run(): Promise<void> {
    const { items } = await this.api.list<MuteDto>('/api/finding-mutes');
    this.output.result(items, table(items, COLUMNS, 'Nothing is muted.'));
  }
}

@SubCommand({ name: 'unmute', arguments: '<mute-id>', description: 'Hear of it again' })
export class Unmute extends ApiCommand {
  async run([id]: [string]): Promise<void> {
    await this.api.delete(route`/api/finding-mutes/${id}`);
    this.output.result({ id }, 'You will hear of it again.');
  }
}
