import type { Config } from '#libs/kernel';
import type { ApiClient } from '../api/api.client.js';
import type { AgentDto, ApprovalDto, PluginDto } from '../api/dtos.js';
import { type Check, failed, passed, warned } from './check.js';

/** What only a running server knows. */
export async function checkServer(api: ApiClient, config: Config): Promise<Check[]> {
  const plugins = await api.get<PluginDto[]>('/api/plugins');
  const agents = await api.get<AgentDto[]>('/api/agents');
  const unknown = await api.list<ApprovalDto>('/api/approvals', { state: 'unknown' });
  return [
    passed('server', 'It is running, and accepts the token.'),
    ...plugins.map(checkPlugin),
    ...agents.map((agent) => checkAgent(agent, config)),
    ...unknown.items.map(({ id, tool }) =>
      warned('approval', `Nobody knows whether ${tool} took effect.`, `Run: steward approvals show ${id}`),
    ),
  ];
}

function checkPlugin({ name, version, isolation, problem }: PluginDto): Check {
  if (!problem) return passed(`plugin ${name}`, `Version ${version}, isolation ${isolation}.`);
  return failed(`plugin ${name}`, problem, 'Update the plugin, and start Steward again.');
}

function checkAgent({ id, problem, modelProblem, account, model }: AgentDto, config: Config): Check {
  const name = `agent ${id}`;
  if (problem) return warned(name, problem, `Correct ${config.path('agents', id, 'agent.md')}.`);
  if (modelProblem) return warned(name, modelProblem, 'Add the account with: steward accounts add');
  return passed(name, `Uses ${model} through the account ${account}.`);
}
