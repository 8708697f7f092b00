import { Alert, Anchor, Divider, Text } from '@mantine/core';
import { History, Info, TriangleAlert } from 'lucide-react';
import { Fragment, memo, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { Schemas } from '../api/client';
import { ApprovalById } from '../approvals/approval-card';
import { DrawingLink } from '../canvas/step-link';
import { DelegateStep } from '../teams/delegate-step';
import { Post } from '../teams/group-messages';
import { Disclosure } from '../ui/disclosure';
import { JsonValue } from '../ui/literal';
import { Markdown } from './markdown';
import { OwnerMessage } from './owner-message';
import { QueuedItem } from './queued-item';
import { RecordNote } from './record-note';
import { ToolStep } from './tool-step';

interface Props {
  message: Schemas['MessageDto'];
  views: Schemas['ViewDto'][] | undefined;
  isInGroup: boolean;
}

export const Message = memo(function Message({ message, views, isInGroup }: Props): ReactNode {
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
      <Content message={message} views={views} isInGroup={isInGroup} />
    </>
  );
});

function Content({ message, views = [], isInGroup }: Props): ReactNode {
  const { role, agentId, text, imageIds, toolCalls, runId } = message;
  switch (role) {
    case 'user':
      return <OwnerMessage text={text} imageIds={imageIds} />;
    case 'assistant':
      return (
        <>
          {text && <Markdown text={text} />}
          {toolCalls.map((call) => (
            <Fragment key={call.id}>
              {call.actionId ? <ApprovalById id={call.actionId} /> : <ToolStep call={call} />}
              {call.delegatedTo && <DelegateStep conversationId={call.delegatedTo} />}
              <QueuedItem call={call} />
              <RecordNote call={call} />
              <DrawingLink call={call} views={views} />
            </Fragment>
          ))}
        </>
      );
    case 'post':
      return <Post text={text} />;
    case 'notice':
      // A member's cue is Steward's plumbing, and the run's trace has it.
      if (isInGroup) {
        return (
          !agentId && (
            <Text size="sm" c="dimmed" ta="center">
              {text}
            </Text>
          )
        );
      }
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
