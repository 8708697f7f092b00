import { Badge, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { api, type Schemas } from '../api/client';
import { usePages } from '../api/queries';
import { counted, when } from '../ui/format';
import { Paged } from '../ui/loaded';
import { Row, Rows } from '../ui/rows';
import { Section } from '../ui/screen';
import { TARGET_NAMES } from './targets';

type Run = Schemas['ReflectionDto'];

const STATES: Record<Run['state'], { label: string; color?: string }> = {
  queued: { label: 'Queued', color: 'gray' },
  running: { label: 'Running', color: 'blue' },
  done: { label: 'Done' },
  skipped: { label: 'Nothing new', color: 'gray' },
  failed: { label: 'Failed', color: 'red' },
};

export function HistoryList(): ReactNode {
  const query = usePages(['reflection', 'runs'], (cursor) =>
    api.GET('/api/reflection/runs', { params: { query: { cursor } } }),
  );
  return (
    <Section
      title="History"
      description="Every hook plugin can read these summaries. Correct or delete them in Memory."
    >
      <Paged query={query} empty={<Text size="sm">It has not run yet.</Text>}>
        {(runs) => (
          <Rows>
            {runs.map((run) => (
              <RunRow key={run.id} run={run} />
            ))}
          </Rows>
        )}
      </Paged>
    </Section>
  );
}

function RunRow({ run }: { run: Run }): ReactNode {
  const { target, trigger, state, exchanges, summary, untrusted, problem, createdAt } = run;
  const facts = [
    `${trigger === 'owner' ? 'You ran it' : 'On schedule'} ${when(createdAt)}`,
    exchanges > 0 && `read ${counted(exchanges, 'message')}, proposed ${counted(run.facts, 'fact')}`,
    untrusted.length > 0 && `with text from ${untrusted.map(({ tool }) => tool).join(', ')} in view`,
  ];
  return (
    <Row facts={facts}>
      <Group gap="xs">
        <Text size="sm" fw={600}>
          {TARGET_NAMES[target]}
        </Text>
        <Badge color={STATES[state].color}>{STATES[state].label}</Badge>
      </Group>
      <Text size="sm" dir="auto" style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
        {summary}
      </Text>
      {problem && (
        <Text size="sm" c="red" style={{ overflowWrap: 'anywhere' }}>
          {problem}
        </Text>
      )}
    </Row>
  );
}
