import { Command, SubCommand } from 'nest-commander';
import { route } from '../api/route.js';
import { ApiCommand, CommandGroup } from '../commands/base.js';
import { type Columns, paragraphs, table } from '../terminal/layout.js';
import type { DelegationDto } from './dtos.js';

const COLUMNS: Columns<DelegationDto['colleagues'][number]> = {
  colleague: ({ id }) => id,
  allowed: ({ isAllowed }) => (isAllowed ? 'yes' : 'no'),
  note: ({ obstacle }) => obstacle,
};

const pathOf = (agent: string): string => route`/api/agents/${agent}/delegates`;

abstract class DelegatesSubCommand extends ApiCommand {
  protected show(delegation: DelegationDto): void {
    const { colleagues, isGranted, listed, problem } = delegation;
    const text = paragraphs(
      problem,
      table(colleagues, COLUMNS, 'There is no other agent.'),
      listed === null && 'It has no list, so its roles decide: overview and maker may ask anyone.',
      !isGranted && 'It cannot delegate until agent.delegate is among its tools.',
    );
    this.output.result(delegation, text);
  }
}

@SubCommand({ name: 'show', arguments: '<agent>', description: 'Show whom an agent may delegate to' })
class ShowDelegates extends DelegatesSubCommand {
  async run([agent]: [string]): Promise<void> {
    this.show(await this.api.get(pathOf(agent)));
  }
}

@SubCommand({
  name: 'set',
  arguments: '<agent> [colleagues...]',
  description: 'Let an agent delegate to these and to no others',
})
class SetDelegates extends DelegatesSubCommand {
  async run([agent, ...agents]: [string, ...string[]]): Promise<void> {
    this.show(await this.api.put(pathOf(agent), { agents }));
  }
}

@SubCommand({ name: 'reset', arguments: '<agent>', description: "Remove an agent's list" })
class ResetDelegates extends DelegatesSubCommand {
  async run([agent]: [string]): Promise<void> {
    await this.api.delete(pathOf(agent));
    this.show(await this.api.get(pathOf(agent)));
  }
}

@Command({
  name: 'delegates',
  description: 'Choose whom an agent may hand a task to',
  subCommands: [ShowDelegates, SetDelegates, ResetDelegates],
})
export class DelegatesCommand extends CommandGroup {}
