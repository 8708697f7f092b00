import type { ReactNode } from 'react';
import { api, type Schemas } from '../api/client';
import { useRead } from '../api/queries';
import { ApprovalCard } from '../approvals/approval-card';

interface Props {
  conversationId: string;
  messages: Schemas['MessageDto'][];
}

/** A plugin raises these cards in the middle of a call. Unless that call waits for one, no message shows it. */
export function SecretRequests({ conversationId, messages }: Props): ReactNode {
  const { data } = useRead(['approvals', 'in', conversationId], () =>
    api.GET('/api/approvals', { params: { query: { state: 'pending', conversationId } } }),
  );
  const shown = new Set(messages.flatMap(({ toolCalls }) => toolCalls.map(({ actionId }) => actionId)));
  return data?.items
    .filter(({ id, tool }) => tool === 'secrets.use' && !shown.has(id))
    .toReversed()
    .map((approval) => <ApprovalCard key={approval.id} approval={approval} isInChat />);
}
