import type { ReactNode } from 'react';
import { api, byId } from '../api/client';
import { useRead } from '../api/queries';
import { ApprovalCard } from '../approvals/approval-card';
import { Loaded } from '../ui/loaded';
import { forOwner } from './call-result';

export function GatedStep({ actionId }: { actionId: string }): ReactNode {
  const query = useRead(['approval', actionId], () => api.GET('/api/approvals/{id}', byId(actionId)));
  return (
    <Loaded query={query}>
      {(approval) => <ApprovalCard approval={{ ...approval, output: forOwner(approval.output) }} isInChat />}
    </Loaded>
  );
}
