import type { Config } from '#libs/kernel';
import type { ApiClient } from '../api/api.client.js';
import type { AgentDto, ApprovalDto, PluginDto, TelegramDto } from '../api/dtos.js';
import { type Check, failed, passed, warned } from '#libs/kernel';
import { checkTelegram } from './telegram.checks.js';

/** What only a running server knows. */
export async function checkServer(api: ApiClient, config: Config): Promise<Check[]> {
  const plugins = await api.get<PluginDto[]>('/api/plugins');
  const agents = await api.get<AgentDto[]>('/api/agents');
  const unknown = await api.list<ApprovalDto>('/api/approvals', { state: 'unknown' });
  return [
    passed('server', 'It is running, and accepts the token.'),
    ...plugins.map(checkPlugin),
    ...agents.map((agent) => checkAgent(agent, config)),
    ...checkTelegram(await api.get<TelegramDto>('/api/telegram')),
    ...unknown.items.map(({ id, tool }) =>
      warned('approval', `Nobody knows whether ${tool} took effect.`, `Run: steward approvals show ${id}`),
    ),
  ];
}

function checkPlugin({ name, version, state, isolation, problem, setupNote, lastFault }: PluginDto): Check {
  const title = `plugin ${name}`;
  const show = `Run: steward plugins show ${name}`;
  if (state === 'disabled') return passed(title, `Version ${version} is disabled.`);
  if (state === 'failed')
    return failed(title, problem ?? '', `Update it, or run: steward plugins disable ${name}`);
  if (state === 'needs') return warned(title, problem ?? '', show);
  if (setupNote) return warned(title, `It needs setup: ${setupNote}`, show);
  if (lastFault) return warned(title, `Its process had to be stopped: ${lastFault}`, show);
  return passed(title, `Version ${version}, isolation ${isolation}.`);
}

function checkAgent({ id, problem, modelProblem, account, model }: AgentDto, config: Config): Check {
  const name = `agent ${id}`;
  if (problem) return warned(name, problem, `Correct ${config.path('agents', id, 'agent.md')}.`);
  if (modelProblem) return warned(name, modelProblem, 'Add the account with: steward accounts add');
  return passed(name, `Uses ${model} through the account ${account}.`);
}
