import { Alert, Anchor, Divider, Group, Image, Stack, Text } from '@mantine/core';
import { History, Info, TriangleAlert } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { Schemas } from '../api/client';
import { ApprovalById } from '../approvals/approval-card';
import { Disclosure } from '../ui/disclosure';
import { JsonValue } from '../ui/literal';
import classes from './chat.module.css';
import { Markdown } from './markdown';
import { ToolStep } from './tool-step';

interface Props {
  message: Schemas['MessageDto'];
}

export const Message = memo(function Message({ message }: Props): ReactNode {
  return (
    <>
      {message.carryOver !== null && (
        <>
          <Divider mt="sm" />
          <Disclosure
            icon={<History size={14} />}
            label="From here the agent has a summary of what came before"
          >
            <JsonValue value={message.carryOver} />
          </Disclosure>
        </>
      )}
      <Content message={message} />
    </>
  );
});

function Content({ message: { role, text, imageIds, toolCalls, runId } }: Props): ReactNode {
  switch (role) {
    case 'user':
      return <OwnerMessage text={text} imageIds={imageIds} />;
    case 'assistant':
      return (
        <>
          {text && <Markdown text={text} />}
          {toolCalls.map((call) =>
            call.actionId ? (
              <ApprovalById key={call.id} id={call.actionId} />
            ) : (
              <ToolStep key={call.id} call={call} />
            ),
          )}
        </>
      );
    case 'notice':
      return (
        <Disclosure icon={<Info size={14} />} label="What Steward told the agent">
          <JsonValue value={text} />
        </Disclosure>
      );
    case 'problem':
      return (
        <Alert color="yellow" py="xs" icon={<TriangleAlert size={16} />}>
          {text}{' '}
          {runId && (
            <Anchor component={Link} href={`/activity/${runId}`} inherit c="inherit" underline="always">
              See the trace
            </Anchor>
          )}
        </Alert>
      );
  }
}

interface OwnerMessageProps {
  text: string;
  imageIds: string[];
  note?: string;
}

export function OwnerMessage({ text, imageIds, note }: OwnerMessageProps): ReactNode {
  return (
    <Stack align="end" gap={6} my={6}>
      {imageIds.length > 0 && (
        <Group gap={6} justify="end">
          {imageIds.map((id) => (
            <a key={id} href={`/api/files/${id}`} target="_blank" rel="noreferrer">
              <Image src={`/api/files/${id}`} alt="An image you attached" h={140} maw={260} radius="md" />
            </a>
          ))}
        </Group>
      )}
      {text && (
        <div className={classes.bubble} dir="auto">
          {text}
        </div>
      )}
      {note && (
        <Text size="xs" c="dimmed">
          {note}
        </Text>
      )}
    </Stack>
  );
}
