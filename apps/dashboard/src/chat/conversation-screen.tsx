import { Box, Stack } from '@mantine/core';
import { type ReactNode, useRef } from 'react';
import { useAgentName } from '../agents/use-agents';
import { api, byId } from '../api/client';
import { useAction } from '../api/queries';
import { Loaded, ShowMore } from '../ui/loaded';
import classes from './chat.module.css';
import { Composer } from './composer';
import { ConversationHeader } from './conversation-header';
import { Message, OwnerMessage } from './message';
import { RunProgress } from './run-progress';
import { type Transcript, useTranscript } from './use-transcript';

export function ConversationScreen({ id }: { id: string }): ReactNode {
  const query = useTranscript(id);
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
          <Loaded query={query}>{(transcript) => <Messages {...transcript} />}</Loaded>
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

function Messages({ conversation, messages }: Transcript): ReactNode {
  const active = conversation.openRuns.find(({ status }) => status !== 'awaiting-approval');
  const inLine = conversation.waitingInLine.filter(({ id }) => !messages.some(({ runId }) => runId === id));
  // A run that is first in line is about to start, so its message goes above the sign of progress.
  const starting = inLine.find(({ id }) => id === active?.id);
  return (
    <>
      {messages.map((message) => (
        <Message key={message.id} message={message} />
      ))}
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
