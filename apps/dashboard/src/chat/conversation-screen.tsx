import { Box, Stack } from '@mantine/core';
import { type ReactNode, useRef } from 'react';
import { useAgentName } from '../agents/use-agents';
import { api, byId } from '../api/client';
import { useAction } from '../api/queries';
import { SecretRequests } from '../secrets/secret-requests';
import { Loaded, ShowMore } from '../ui/loaded';
import classes from './chat.module.css';
import { Composer } from './composer';
import { ConversationHeader } from './conversation-header';
import { Message, OwnerMessage } from './message';
import { RunProgress } from './run-progress';
import { type Transcript, useTranscript } from './use-transcript';

interface Props {
  id: string;
  /** The message to open at, in place of the last. */
  soughtId?: string;
}

export function ConversationScreen({ id, soughtId }: Props): ReactNode {
  const query = useTranscript(id, soughtId);
  const conversation = query.data?.conversation;
  const scroller = useRef<HTMLDivElement>(null);
  const nameOf = useAgentName();
  const stop = useAction(() => api.POST('/api/conversations/{id}/stop', byId(id)));

  return (
    <>
      {conversation && <ConversationHeader conversation={conversation} />}
      <div className={classes.scroller} ref={scroller}>
        <Stack className={classes.column} py="lg" gap="sm" role="log" aria-label="Conversation">
          <ShowMore query={query} label="Show earlier messages" />
          <Loaded query={query}>{(transcript) => <Messages {...transcript} soughtId={soughtId} />}</Loaded>
        </Stack>
      </div>
      {conversation && (
        <Box className={classes.column} pb="md">
          <Composer
            agentId={conversation.agentId}
            conversationId={id}
            placeholder={`Reply to ${nameOf(conversation.agentId)}`}
            onSent={() => scroller.current?.scrollTo({ top: 0 })}
            onStop={conversation.openRuns.length > 0 ? () => stop.mutate() : undefined}
          />
        </Box>
      )}
    </>
  );
}

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'center' });
}

function Messages({ conversation, messages, soughtId }: Transcript & Pick<Props, 'soughtId'>): ReactNode {
  const { openRuns } = conversation;
  const active =
    openRuns.find(({ status }) => status === 'running') ?? openRuns.find(({ status }) => status === 'queued');
  const inLine = conversation.waitingInLine.filter(({ id }) => !messages.some(({ runId }) => runId === id));
  // A run that is first in line is about to start, so its message goes above the sign of progress.
  const starting = inLine.find(({ id }) => id === active?.id);
  return (
    <>
      {messages.map((message) =>
        message.id === soughtId ? (
          <Stack key={message.id} ref={reveal} gap="sm" className={classes.sought}>
            <Message message={message} />
          </Stack>
        ) : (
          <Message key={message.id} message={message} />
        ),
      )}
      <SecretRequests conversationId={conversation.id} messages={messages} />
      {starting && <OwnerMessage text={starting.input} imageIds={starting.imageIds} />}
      {active && <RunProgress key={active.id} run={active} latest={messages.at(-1)} />}
      {inLine
        .filter((run) => run !== starting)
        .map(({ id, input, imageIds }) => (
          <OwnerMessage key={id} text={input} imageIds={imageIds} note="Waiting in line" />
        ))}
    </>
  );
}
