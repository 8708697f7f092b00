import { Box, Loader } from '@mantine/core';
import { type ReactNode, useRef } from 'react';
import { useAgentName } from '../agents/use-agents';
import { api, byId, type Schemas } from '../api/client';
import { useAction } from '../api/queries';
import { CanvasFrame } from '../canvas/canvas-frame';
import { OpenOnCanvas, useCanvas } from '../canvas/use-canvas';
import { SecretRequests } from '../secrets/secret-requests';
import { ArchivedNotice } from '../teams/archived-notice';
import { Speaker, speakerOf } from '../teams/group-messages';
import { useGroup } from '../teams/use-groups';
import { Loaded } from '../ui/loaded';
import { Problem } from '../ui/problem';
import classes from './chat.module.css';
import { Composer } from './composer';
import { ConversationHeader } from './conversation-header';
import { MessageList, type MessageListHandle } from './message-list';
import { OwnerMessage } from './owner-message';
import { RunProgress } from './run-progress';
import { useTranscript } from './use-transcript';

interface Props {
  id: string;
  /** The message to open at, in place of the last. */
  soughtId?: string;
}

export function ConversationScreen({ id, soughtId }: Props): ReactNode {
  const transcript = useTranscript(id, soughtId);
  const canvas = useCanvas(id);
  const list = useRef<MessageListHandle>(null);
  const nameOf = useAgentName();
  const group = useGroup(transcript.latest.data?.conversation.isGroup ? id : undefined);
  const stop = useAction(() => api.POST('/api/conversations/{id}/stop', byId(id)));

  if (!transcript.latest.data) {
    return (
      <Box className={classes.column} py="lg">
        <Loaded query={transcript.latest}>{() => null}</Loaded>
      </Box>
    );
  }
  const { conversation, page } = transcript.latest.data;
  return (
    <div className={classes.split}>
      <div className={classes.chat}>
        <ConversationHeader conversation={conversation} group={group} canvas={canvas} />
        {transcript.isSeeking ? (
          <Box m="auto" p="md">
            <Problem error={transcript.earlier.error} onRetry={transcript.earlier.refetch} />
            {!transcript.earlier.error && <Loader role="status" aria-label="Finding the message" />}
          </Box>
        ) : (
          <OpenOnCanvas value={canvas.open}>
            <MessageList
              ref={list}
              transcript={transcript}
              soughtId={soughtId}
              isGroup={conversation.isGroup}
            >
              <UnderWay conversation={conversation} recent={page.items} />
            </MessageList>
          </OpenOnCanvas>
        )}
        <Box className={classes.column} pb="md">
          {group?.isArchived ? (
            <ArchivedNotice groupId={id} />
          ) : (
            <Composer
              agentId={conversation.agentId}
              conversationId={id}
              placeholder={
                group
                  ? `Write to ${nameOf(group.coordinator)}, or @ another`
                  : `Reply to ${nameOf(conversation.agentId)}`
              }
              members={group?.members}
              onSent={() => list.current?.follow()}
              onStop={conversation.openRuns.length > 0 ? () => stop.mutate() : undefined}
            />
          )}
        </Box>
      </div>
      <CanvasFrame canvas={canvas} conversationId={id} agentId={conversation.agentId} />
    </div>
  );
}

interface UnderWayProps {
  conversation: Schemas['ConversationDetailDto'];
  /** Newest first. */
  recent: Schemas['MessageDto'][];
}

function UnderWay({ conversation, recent }: UnderWayProps): ReactNode {
  const { openRuns } = conversation;
  const active =
    openRuns.find(({ status }) => status === 'running') ?? openRuns.find(({ status }) => status === 'queued');
  const inLine = conversation.waitingInLine.filter(({ id }) => !recent.some(({ runId }) => runId === id));
  // A run that is first in line is about to start, so its message goes above the sign of progress.
  const starting = inLine.find(({ id }) => id === active?.id);
  return (
    <>
      <SecretRequests conversationId={conversation.id} messages={recent} />
      {starting && <OwnerMessage text={starting.input} imageIds={starting.imageIds} />}
      {active && conversation.isGroup && active.agentId !== speakerOf(recent[0]) && (
        <Speaker agentId={active.agentId} />
      )}
      {active && <RunProgress key={active.id} run={active} latest={recent[0]} />}
      {inLine
        .filter((run) => run !== starting)
        .map(({ id, input, imageIds }) => (
          <OwnerMessage key={id} text={input} imageIds={imageIds} note="Waiting in line" />
        ))}
    </>
  );
}
