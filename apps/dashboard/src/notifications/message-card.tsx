import { Anchor, Badge, Card, Group, Spoiler, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useAgentName } from '../agents/use-agents';
import { Markdown } from '../chat/markdown';
import { dayAndTime } from '../ui/dates';
import { deliveryInWords } from '../ui/delivery';
import { when } from '../ui/format';
import { MessageButtons } from './message-buttons';
import type { Message } from './use-notifications';

const FOLDED_HEIGHT = 160;
const URGENT: Message['priority'][] = ['bypass', 'critical', 'urgent'];

export function MessageCard({ message }: { message: Message }): ReactNode {
  const { title, text, isMarkdown, isRead, needsYou, ask, fileIds, plugin, agentId, priority, repeats } =
    message;
  const nameOf = useAgentName();
  const facts = [
    plugin ?? (agentId ? nameOf(agentId) : 'Steward'),
    when(message.createdAt),
    message.kind !== 'reminder' && URGENT.includes(priority) && `${priority} priority`,
    repeats > 0 && `${repeats + 1} times`,
    message.heldUntil ? `Held until ${dayAndTime(message.heldUntil)}` : deliveryInWords(message.state),
  ];
  return (
    <Card component="article" aria-label={title}>
      <Stack gap={8} style={{ overflowWrap: 'anywhere' }}>
        <div>
          <Group justify="space-between" align="start" wrap="nowrap">
            <Text size="sm" fw={isRead ? 500 : 650} dir="auto">
              {title}
            </Text>
            {(needsYou || !isRead) && (
              <Badge color={needsYou ? 'orange' : 'blue'} flex="none">
                {needsYou ? 'Needs you' : 'New'}
              </Badge>
            )}
          </Group>
          <Text size="xs" c="dimmed" mt={2}>
            {facts.filter(Boolean).join(' · ')}
          </Text>
        </div>
        {text && (
          <Spoiler
            maxHeight={FOLDED_HEIGHT}
            showLabel="Show all"
            hideLabel="Show less"
            fz="sm"
            styles={{ control: { fontSize: 'inherit' } }}
          >
            {isMarkdown ? (
              <Markdown text={text} />
            ) : (
              <Text size="sm" dir="auto" style={{ whiteSpace: 'pre-wrap' }}>
                {text}
              </Text>
            )}
          </Spoiler>
        )}
        {fileIds.map((id) => (
          <Anchor key={id} href={`/api/files/${id}`} target="_blank" size="sm">
            Attached file
          </Anchor>
        ))}
        {needsYou && ask && (
          <Text size="sm" fw={550} dir="auto">
            {ask}
          </Text>
        )}
        <DeliveryTrouble message={message} />
        <MessageButtons message={message} />
      </Stack>
    </Card>
  );
}

function DeliveryTrouble({ message }: { message: Message }): ReactNode {
  return message.deliveries
    .filter(({ note }) => note)
    .map(({ channel, note, nextAttemptAt }) => (
      <Text key={channel} size="xs" c="dimmed">
        {channel}: {note} {nextAttemptAt && `Next try: ${dayAndTime(nextAttemptAt)}.`}
      </Text>
    ));
}
