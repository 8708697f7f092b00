import { Anchor, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { AgentAvatar } from '../agents/agent-avatar';
import { useAgentName } from '../agents/use-agents';
import type { Schemas } from '../api/client';
import { Markdown } from '../chat/markdown';
import classes from './teams.module.css';

/** The server's own words open a post, so the first match is never the agent's. */
const REFERENCE = /ork unit ([a-z0-9]{8})/;

type Message = Schemas['MessageDto'];

export function speakerOf(message: Message | undefined): string | null {
  return message?.role === 'assistant' || message?.role === 'post' ? message.agentId : null;
}

/** A name above the first of a member's messages in a row. */
export function NewSpeaker({ message, previous }: { message?: Message; previous?: Message }): ReactNode {
  const speaker = speakerOf(message);
  return speaker && speaker !== speakerOf(previous) && <Speaker agentId={speaker} />;
}

export function Speaker({ agentId }: { agentId: string }): ReactNode {
  const nameOf = useAgentName();
  return (
    <Group gap={8} mt={6} wrap="nowrap">
      <AgentAvatar id={agentId} size={24} />
      <Text size="sm" fw={600} truncate>
        {nameOf(agentId)}
      </Text>
    </Group>
  );
}

/** What a move of a work unit says to the group. */
export function Post({ text }: { text: string }): ReactNode {
  const reference = REFERENCE.exec(text)?.[1];
  return (
    <div className={classes.post}>
      <Markdown text={text} />
      {reference && (
        <Anchor component={Link} href={`/work/${reference}`} size="xs">
          Open work unit {reference}
        </Anchor>
      )}
    </div>
  );
}
