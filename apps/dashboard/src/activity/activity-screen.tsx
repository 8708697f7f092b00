import { Group, NativeSelect, Text } from '@mantine/core';
import { Activity } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { AgentAvatar } from '../agents/agent-avatar';
import { useAgentName, useAgents } from '../agents/use-agents';
import { api, type Schemas } from '../api/client';
import { usePages } from '../api/queries';
import { Empty } from '../ui/empty';
import { counted, dollars, when } from '../ui/format';
import { Paged } from '../ui/loaded';
import { Row, Rows } from '../ui/rows';
import { Screen } from '../ui/screen';
import { RUN_LOOKS, RunBadge, type RunStatus } from './run-status';

const STATUSES = Object.entries(RUN_LOOKS).map(([value, { label }]) => ({ value, label }));

export function ActivityScreen(): ReactNode {
  const [agentId, setAgentId] = useState<string>();
  const [status, setStatus] = useState<RunStatus>();
  const agents = useAgents().data?.map(({ id, name }) => ({ value: id, label: name })) ?? [];
  const query = usePages(['runs', { agentId, status }], (cursor) =>
    api.GET('/api/runs', { params: { query: { agentId, status, cursor } } }),
  );
  const empty = (
    <Empty icon={Activity} title={agentId || status ? 'No run matches' : 'Nothing has run yet'}>
      Each message that you send starts a run. Open one to see its steps, tools, time and cost.
    </Empty>
  );
  return (
    <Screen title="Activity" description="What your agents did, step by step.">
      <Group gap="xs">
        <NativeSelect
          aria-label="Agent"
          data={[{ value: '', label: 'All agents' }, ...agents]}
          onChange={({ target }) => setAgentId(target.value || undefined)}
        />
        <NativeSelect
          aria-label="Status"
          data={[{ value: '', label: 'Any status' }, ...STATUSES]}
          onChange={({ target }) => setStatus((target.value || undefined) as RunStatus | undefined)}
        />
      </Group>
      <Paged query={query} empty={empty}>
        {(runs) => (
          <Rows>
            {runs.map((run) => (
              <RunRow key={run.id} run={run} />
            ))}
          </Rows>
        )}
      </Paged>
    </Screen>
  );
}

function RunRow({ run }: { run: Schemas['RunDto'] }): ReactNode {
  const { id, agentId, usage } = run;
  const nameOf = useAgentName();
  const facts = [
    nameOf(agentId),
    when(run.createdAt),
    counted(run.steps, 'step'),
    usage && counted(usage.inputTokens + usage.outputTokens, 'token'),
    typeof usage?.costUsd === 'number' && dollars(usage.costUsd),
  ];
  return (
    <Row
      href={`/activity/${id}`}
      icon={<AgentAvatar id={agentId} size={32} />}
      facts={facts}
      end={<RunBadge status={run.status} />}
    >
      <Text size="sm" fw={500} truncate>
        {run.input || 'An image'}
      </Text>
    </Row>
  );
}
