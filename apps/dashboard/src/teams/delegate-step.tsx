import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { api } from '../api/client';
import { usePages } from '../api/queries';
import { ApprovalCard } from '../approvals/approval-card';

/** The way into a delegate's chat, and its requests, which the owner answers where they asked. */
export function DelegateStep({ conversationId }: { conversationId: string }): ReactNode {
  const { data: approvals = [] } = usePages(['approvals', 'of-delegate', conversationId], (cursor) =>
    api.GET('/api/approvals', { params: { query: { conversationId, cursor } } }),
  );
  return (
    <>
      <Anchor component={Link} href={`/chat/${conversationId}`} size="xs" ml={21} mt={-8} w="fit-content">
        Open the delegate's chat
      </Anchor>
      {approvals.toReversed().map((approval) => (
        <ApprovalCard key={approval.id} approval={approval} isInChat />
      ))}
    </>
  );
}
