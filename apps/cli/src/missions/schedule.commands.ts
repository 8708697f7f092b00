import { Option, SubCommand } from 'nest-commander';
import type { SchedulePreviewDto, SuggestionDto } from '../../../server/src/missions/schedules.dto.js';
import { ApiCommand } from '../commands/base.js';
import { wholeNumber } from '../commands/parsers.js';
import { table } from '../terminal/layout.js';
import { SUGGESTION_COLUMNS, timeIn } from './mission-views.js';

const NONE_SUGGESTED = 'No plugin suggests a mission.';

@SubCommand({ name: 'preview', arguments: '<cron>', description: 'Show when a cron expression would run' })
export class PreviewSchedule extends ApiCommand {
  async run(
    [cron]: [string],
    { tz, from, count = 5 }: { tz?: string; from?: string; count?: number },
  ): Promise<void> {
    const query = { cron, timezone: tz, from, count };
    const { inWords, zone, nextRuns } = await this.api.get<SchedulePreviewDto>(
      '/api/schedule-preview',
      query,
    );
    const lines = nextRuns.map((instant) => `${timeIn(zone, instant)}  ${String(instant)}`);
    this.output.result(nextRuns, [`${inWords}, in ${zone}`, ...lines].join('\n'));
  }

  @Option({ flags: '--tz <zone>', description: 'An IANA zone (default: yours)' })
  tz(zone: string): string {
    return zone;
  }

  @Option({ flags: '--from <time>', description: 'An ISO time to start after (default: now)' })
  from(time: string): string {
    return time;
  }

  @Option({ flags: '--count <count>', description: 'How many, up to 1000 (default: 5)' })
  count(count: string): number {
    return wholeNumber(count, 1);
  }
}

@SubCommand({ name: 'suggested', description: 'List the missions that plugins suggest' })
export class ListSuggestions extends ApiCommand {
  async run(): Promise<void> {
    const suggestions = await this.api.get<SuggestionDto[]>('/api/suggested-missions');
    this.output.result(suggestions, table(suggestions, SUGGESTION_COLUMNS, NONE_SUGGESTED));
  }
}

@SubCommand({
  name: 'add-defaults',
  arguments: '[plugin]',
  description: 'Accept the missions that plugins suggest',
})
export class AddDefaults extends ApiCommand {
  async run([plugin]: string[]): Promise<void> {
    const results = await this.api.post<SuggestionDto[]>('/api/suggested-missions/add', { plugin });
    this.output.result(results, table(results, SUGGESTION_COLUMNS, NONE_SUGGESTED));
  }
}
