import { ActionIcon } from '@mantine/core';
import { ArrowUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { useAgents } from '../agents/use-agents';
import { api } from '../api/client';
import { useAction } from '../api/queries';
import { useUnsent } from '../chat/unsent';
import classes from './home.module.css';

/** One line to the default agent. It shares its unsent text with New chat, which has the rest. */
export function QuickChat(): ReactNode {
  const [, navigate] = useLocation();
  const [text, setText] = useUnsent(undefined);
  const { data: agents } = useAgents();
  const ready = agents?.filter(({ state }) => state === 'ready');
  const agent = ready?.find(({ settings }) => settings?.default) ?? ready?.[0];
  const start = useAction(
    (agentId: string) => api.POST('/api/messages', { body: { agentId, text } }),
    ({ conversationId }) => {
      setText(() => '');
      navigate(`/chat/${conversationId}`);
    },
  );
  if (agents && !agent) return null;
  const canSend = agent !== undefined && text.trim() !== '' && !start.isPending;
  function send(): void {
    if (canSend) start.mutate(agent.id);
  }
  return (
    <form className={classes.ask} action={send}>
      <input
        aria-label="Message"
        placeholder={agent && `Ask ${agent.name} anything`}
        dir="auto"
        enterKeyHint="send"
        value={text}
        onChange={({ target }) => setText(() => target.value)}
      />
      <ActionIcon type="submit" size={34} radius="xl" aria-label="Send" disabled={!canSend}>
        <ArrowUp size={18} />
      </ActionIcon>
    </form>
  );
}
