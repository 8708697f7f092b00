import { Command, Option, SubCommand } from 'nest-commander';
import type { SpendDto, SpendLimitsDto } from '../api/dtos.js';
import { type Columns, count, dollars, fields, paragraphs, table } from '../terminal/layout.js';
import { ApiCommand, CommandGroup } from './base.js';
import { amount, wholeNumber } from './parsers.js';

const TOTALS: Columns<SpendDto['today'] | SpendDto['agents'][number]> = {
  calls: ({ calls }) => count(calls),
  'tokens in': ({ inputTokens }) => count(inputTokens),
  'tokens out': ({ outputTokens }) => count(outputTokens),
  cost: ({ costUsd }) => dollars(costUsd),
};

@SubCommand({ name: 'show', description: 'Show usage and cost by day and by agent' })
class ShowSpend extends ApiCommand {
  async run(_args: string[], { days }: { days?: number }): Promise<void> {
    const spend = await this.api.get<SpendDto>('/api/spend', { days });
    const { today, limits } = spend;
    const busyDays = spend.days.filter(({ calls }) => calls > 0);
    const text = paragraphs(
      fields({
        Today: `${dollars(today.costUsd)} of ${dollars(limits.dailyUsd)}`,
        Unpriced: `${count(today.unpricedTokens)} of ${count(limits.dailyTokens)} tokens`,
      }),
      table(busyDays, { day: ({ day }) => day, ...TOTALS }, ''),
      table(spend.agents, { agent: ({ agentId }) => agentId, ...TOTALS }, ''),
    );
    this.output.result(spend, text);
  }

  @Option({ flags: '--days <count>', description: 'How far back to look (default: 30)' })
  days(text: string): number {
    return wholeNumber(text, 1);
  }
}

@SubCommand({ name: 'cap', description: 'Set the daily cap' })
class SetCap extends ApiCommand {
  async run(_args: string[], { usd, tokens }: { usd?: number; tokens?: number }): Promise<void> {
    if (usd === undefined && tokens === undefined) this.command.error('give --usd or --tokens');
    const limits = await this.api.patch<SpendLimitsDto>('/api/spend/limits', {
      dailyUsd: usd,
      dailyTokens: tokens,
    });
    const text = `The daily cap is ${dollars(limits.dailyUsd)}, and ${count(limits.dailyTokens)} unpriced tokens.`;
    this.output.result(limits, text);
  }

  @Option({ flags: '--usd <amount>', description: 'Dollars a day, for models with a known price' })
  usd(text: string): number {
    return amount(text);
  }

  @Option({ flags: '--tokens <count>', description: 'Tokens a day, for the other models' })
  tokens(text: string): number {
    return wholeNumber(text, 0);
  }
}

@Command({ name: 'spend', description: 'See and cap what models cost', subCommands: [ShowSpend, SetCap] })
export class SpendCommand extends CommandGroup {}
