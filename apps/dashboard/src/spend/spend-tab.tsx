import { Card, Progress, SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { AgentAvatar } from '../agents/agent-avatar';
import { useAgentName } from '../agents/use-agents';
import { api, type Schemas } from '../api/client';
import { useRead } from '../api/queries';
import { compact, counted, dollars } from '../ui/format';
import { Loaded } from '../ui/loaded';
import { Row, Rows } from '../ui/rows';
import { Section } from '../ui/screen';
import { DailyChart } from './daily-chart';
import { LimitsForm } from './limits-form';

const PAYERS = new Map([
  ['owner', 'Account tests'],
  ['steward:reflection', 'Reflection'],
  ['steward:memory', 'Memory search'],
]);

/** Undefined for an agent. */
function payerOf(id: string): string | undefined {
  return id.startsWith('plugin:') ? `Plugin ${id.slice('plugin:'.length)}` : PAYERS.get(id);
}

export function SpendTab(): ReactNode {
  const query = useRead(['spend'], () => api.GET('/api/spend'));
  return <Loaded query={query}>{(spend) => <Spend {...spend} />}</Loaded>;
}

function Spend({ limits, today, days, agents }: Schemas['SpendDto']): ReactNode {
  const nameOf = useAgentName();
  return (
    <>
      <Section title="Today">
        <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
          <Meter
            label="Spent on priced models"
            used={today.costUsd}
            limit={limits.dailyUsd}
            format={dollars}
          />
          <Meter
            label="Tokens on unpriced models"
            used={today.unpricedTokens}
            limit={limits.dailyTokens}
            format={compact}
          />
        </SimpleGrid>
      </Section>
      <Section
        title="Daily caps"
        description="Checked before every model call. The day ends at midnight in your time zone."
      >
        <LimitsForm limits={limits} />
      </Section>
      {agents.length > 0 && (
        <Section title={`The last ${days.length} days`}>
          <DailyChart days={days} />
          <Rows>
            {agents.map(({ agentId, calls, inputTokens, outputTokens, costUsd }) => (
              <Row
                key={agentId}
                icon={<AgentAvatar id={payerOf(agentId) ?? agentId} size={32} />}
                facts={[counted(calls, 'call'), counted(inputTokens + outputTokens, 'token')]}
                end={<Text size="sm">{dollars(costUsd)}</Text>}
              >
                {payerOf(agentId) ?? nameOf(agentId)}
              </Row>
            ))}
          </Rows>
        </Section>
      )}
    </>
  );
}

interface MeterProps {
  label: string;
  used: number;
  limit: number;
  format: (amount: number) => string;
}

function Meter({ label, used, limit, format }: MeterProps): ReactNode {
  const isReached = used >= limit;
  return (
    <Card>
      <Text size="xs" c="dimmed">
        {label}
      </Text>
      <Text fz="xl" fw={620} mb={6}>
        {format(used)}{' '}
        <Text span size="sm" c="dimmed" fw={400}>
          of {format(limit)}
        </Text>
      </Text>
      <Progress
        aria-label={label}
        value={isReached ? 100 : (100 * used) / limit}
        color={isReached ? 'red' : undefined}
      />
    </Card>
  );
}
