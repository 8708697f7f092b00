import { Command, Option, SubCommand } from 'nest-commander';
import type { CompanionDto, NudgeDto, PastReadingDto } from '../../../server/src/reflection/companion.dto.js';
import { ApiCommand, CommandGroup, PagedCommand } from '../commands/base.js';
import { wholeNumber } from '../commands/parsers.js';
import { type Columns, fields, paragraphs, table, when } from '../terminal/layout.js';

const CHANGE = /^(\w+)=([+-]?\d*\.?\d+)$/;

const NUDGES: Columns<NudgeDto> = {
  when: ({ at }) => when(at),
  by: ({ by }) => by,
  changes: ({ changes }) =>
    Object.entries(changes)
      .map(([name, change]) => `${name}=${change}`)
      .join(' '),
  reason: ({ reason }) => reason,
};

function levelsOf(heading: string, levels: Record<string, number>): string {
  return table(
    Object.entries(levels),
    { [heading]: ([name]) => name, level: ([, level]) => level.toFixed(2) },
    '',
  );
}

function textOf({
  mood,
  moodScore,
  emotions,
  needs,
  lastConversationAt,
  isOfferedToAgents,
}: CompanionDto): string {
  const head = fields({
    Mood: `${mood} (${moodScore.toFixed(2)})`,
    'You last wrote': lastConversationAt && when(lastConversationAt),
    "Agents' tools": isOfferedToAgents ? 'on' : 'off',
  });
  return paragraphs(head, levelsOf('emotion', emotions), levelsOf('need', needs));
}

@SubCommand({ name: 'show', description: 'Show its mood, emotions and needs' })
class ShowCompanion extends ApiCommand {
  async run(): Promise<void> {
    const state = await this.api.get<CompanionDto>('/api/companion');
    this.output.result(state, textOf(state));
  }
}

@SubCommand({ name: 'history', description: 'Show its emotions hour by hour' })
class CompanionHistory extends ApiCommand {
  async run(_args: string[], { days = 1 }: { days?: number }): Promise<void> {
    const readings = await this.api.get<PastReadingDto[]>('/api/companion/history', { days });
    const columns: Columns<PastReadingDto> = {
      when: ({ recordedAt }) => when(recordedAt),
      mood: ({ mood }) => mood,
    };
    for (const name of Object.keys(readings[0]?.emotions ?? {})) {
      columns[name] = ({ emotions }) => emotions[name]?.toFixed(2);
    }
    this.output.result(readings, table(readings, columns, ''));
  }

  @Option({ flags: '--days <count>', description: 'How far back to look (default: 1)' })
  days(text: string): number {
    return wholeNumber(text, 1);
  }
}

@SubCommand({
  name: 'nudge',
  arguments: '<changes...>',
  description: 'Move emotions, as in joy=0.1 worry=-0.05',
})
class NudgeCompanion extends ApiCommand {
  async run(given: string[], { reason }: { reason?: string }): Promise<void> {
    const changes = given.map((text) => {
      const [, name, change] = CHANGE.exec(text) ?? this.command.error(`write '${text}' as in joy=0.1`);
      return [name, Number(change)];
    });
    const body = { changes: Object.fromEntries(changes), reason };
    const state = await this.api.post<CompanionDto>('/api/companion/nudges', body);
    this.output.result(state, textOf(state));
  }

  @Option({ flags: '--reason <text>', description: 'Kept with the nudge' })
  reason(text: string): string {
    return text;
  }
}

@SubCommand({ name: 'nudges', description: 'List who moved it, and why' })
class ListNudges extends PagedCommand {
  async run(): Promise<void> {
    const nudges = await this.newest<NudgeDto>('/api/companion/nudges');
    this.output.result(nudges, table(nudges, NUDGES, 'Nobody has nudged it.'));
  }
}

@SubCommand({ name: 'tools', arguments: '<on|off>', description: 'Whether agents may read and nudge it' })
class OfferCompanionTools extends ApiCommand {
  async run([word]: [string]): Promise<void> {
    if (word !== 'on' && word !== 'off') this.command.error('give on or off');
    const state = await this.api.patch<CompanionDto>('/api/companion', { isOfferedToAgents: word === 'on' });
    this.output.result(state, `Agents' tools are ${word}.`);
  }
}

@Command({
  name: 'companion',
  description: 'The emotions and needs that hook plugins read',
  subCommands: [ShowCompanion, CompanionHistory, NudgeCompanion, ListNudges, OfferCompanionTools],
})
export class CompanionCommand extends CommandGroup {}
