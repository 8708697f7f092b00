import { Badge, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { api, byId } from '../../api/client';
import { useRead } from '../../api/queries';
import type { Approval } from '../../approvals/use-approvals';
import { Verbatim } from '../../ui/literal';
import { Loaded } from '../../ui/loaded';
import { Structured } from './structured';

const STATES: Record<Approval['state'], [label: string, color: string]> = {
  pending: ['Not done yet: decide in the chat', 'orange'],
  approved: ['Approved, and about to run', 'blue'],
  executing: ['Approved, and running', 'blue'],
  succeeded: ['Approved, and done', 'pine'],
  unknown: ['It may or may not have run', 'orange'],
  failed: ['Approved, but it failed', 'red'],
  refused: ['Refused: it did not run', 'red'],
  rejected: ['Rejected: it did not run', 'gray'],
  expired: ['Expired: it did not run', 'gray'],
};

/** What a gated call said that it would do. A call that needed no approval has only its result. */
export function Envelope({ actionId, data }: { actionId: string | null; data: unknown }): ReactNode {
  return actionId ? <Described id={actionId} /> : <Structured data={data} />;
}

function Described({ id }: { id: string }): ReactNode {
  const query = useRead(['approval', id], () => api.GET('/api/approvals/{id}', byId(id)));
  return (
    <Loaded query={query}>
      {({ state, preview, envelope }) => (
        <>
          <Badge color={STATES[state][1]}>{STATES[state][0]}</Badge>
          <Verbatim text={preview} />
          <div>
            <Title order={3}>The request</Title>
            <Structured data={envelope} />
          </div>
        </>
      )}
    </Loaded>
  );
}
