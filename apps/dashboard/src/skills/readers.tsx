import { Badge, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { AgentAvatar } from '../agents/agent-avatar';
import { useAgentName } from '../agents/use-agents';
import { Row, Rows } from '../ui/rows';
import { Section } from '../ui/screen';
import type { Skill } from './skill';

export function Readers({ skill: { readers, tools } }: { skill: Skill }): ReactNode {
  const nameOf = useAgentName();
  if (readers.length === 0) return null;
  const needs = tools.length > 0 ? `It needs ${tools.join(', ')}. ` : '';
  return (
    <Section title="Agents" description={`${needs}A skill grants no tool.`}>
      <Rows>
        {readers.map(({ agentId, needsIt, whyNot }) => (
          <Row
            key={agentId}
            href={`/agents/${agentId}`}
            icon={<AgentAvatar id={agentId} size={28} />}
            facts={[needsIt && 'Named in its file', whyNot]}
            end={whyNot ? <Badge color="gray">Without it</Badge> : <Badge>Has it</Badge>}
          >
            <Text size="sm" fw={550}>
              {nameOf(agentId)}
            </Text>
          </Row>
        ))}
      </Rows>
    </Section>
  );
}
