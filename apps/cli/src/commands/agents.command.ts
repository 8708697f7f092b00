import { Command, SubCommand } from 'nest-commander';
import type { AgentDetailDto, AgentDto } from '../api/dtos.js';
import { route } from '../api/route.js';
import { type Columns, fields, paragraphs, table } from '../terminal/layout.js';
import { AgentDefaults, AgentSettings } from './agent-settings.command.js';
import { ApiCommand, CommandGroup } from './base.js';

const COLUMNS: Columns<AgentDto> = {
  id: ({ id }) => id,
  state: ({ state }) => state,
  model: ({ model }) => model,
  tools: ({ grantedTools }) => grantedTools.length,
  about: ({ problem, modelProblem, settings }) => problem ?? modelProblem ?? settings?.description,
};

@SubCommand({ name: 'list', description: 'List the agents, and why any is held back' })
class ListAgents extends ApiCommand {
  async run(): Promise<void> {
    const agents = await this.api.get<AgentDto[]>('/api/agents');
    this.output.result(agents, table(agents, COLUMNS, 'There are no agents.'));
  }
}

@SubCommand({ name: 'show', arguments: '<id>', description: "Show an agent's model, tools and file" })
class ShowAgent extends ApiCommand {
  async run([id]: [string]): Promise<void> {
    const agent = await this.api.get<AgentDetailDto>(route`/api/agents/${id}`);
    const facts = fields({
      Name: agent.name,
      State: agent.state,
      Problem: agent.problem ?? agent.modelProblem,
      Account: agent.account,
      Model: agent.model,
      Tools: agent.grantedTools.join('\n'),
      'Disabled plugins': agent.disabledPlugins.join(', ') || null,
    });
    this.output.result(agent, paragraphs(facts, agent.source.trimEnd()));
  }
}

@Command({
  name: 'agents',
  description: 'See the agents, and set their plugins up',
  subCommands: [ListAgents, ShowAgent, AgentSettings, AgentDefaults],
})
export class AgentsCommand extends CommandGroup {}
