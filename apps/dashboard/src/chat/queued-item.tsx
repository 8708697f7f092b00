import { type ReactNode, Suspense } from 'react';
import type { Schemas } from '../api/client';
import { parsed } from '../ui/call-result';
import { onDemand } from '../ui/on-demand';

const ChatCard = onDemand(() => import('../extensions/chat-card'), 'ChatCard');

const QUEUING_TOOLS = new Set(['extensions.propose_plugin', 'agent.queue_work']);

/** What a call has put into the work queue. */
export function QueuedItem({ call: { tool, state, result } }: { call: Schemas['ToolCallDto'] }): ReactNode {
  if (!QUEUING_TOOLS.has(tool) || state !== 'succeeded') return null;
  const { id, revision } = Object(parsed(result ?? ''));
  return <Suspense>{id && <ChatCard id={id} revision={revision} />}</Suspense>;
}
