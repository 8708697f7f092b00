import { Badge, Button, Text } from '@mantine/core';
import { Archive } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, type Schemas } from '../api/client';
import { useAction, usePages } from '../api/queries';
import { dayAndTime } from '../ui/dates';
import { Empty } from '../ui/empty';
import { when } from '../ui/format';
import { Paged } from '../ui/loaded';
import { Row, Rows } from '../ui/rows';
import { WaysOut } from './ways-out';

const WHEN_EMPTY = {
  aside: (
    <Empty icon={Archive} title="Nothing is put aside">
      What you snooze or clear waits here, for as long as it is still so.
    </Empty>
  ),
  all: (
    <Empty icon={Archive} title="Nothing has been found yet">
      Every finding is listed here, until 90 days after it is resolved.
    </Empty>
  ),
};

export function FindingList({ view }: { view: 'aside' | 'all' }): ReactNode {
  const query = usePages(['findings', view], (cursor) =>
    api.GET('/api/findings', { params: { query: { view, cursor } } }),
  );
  return (
    <Paged query={query} empty={WHEN_EMPTY[view]}>
      {(findings) => (
        <Rows>
          {findings.map((finding) => (
            <FindingRow key={finding.id} finding={finding} />
          ))}
        </Rows>
      )}
    </Paged>
  );
}

function FindingRow({ finding }: { finding: Schemas['FindingDto'] }): ReactNode {
  const { id, line, watcherId, severity, state, raisedAt, snoozedUntil } = finding;
  const restore = useAction(() => api.POST('/api/findings/restore', { body: { ids: [id] } }));
  const facts = [
    watcherId,
    severity === 'info' && 'a note',
    when(raisedAt),
    snoozedUntil && `back on ${dayAndTime(snoozedUntil)}`,
  ];
  const end =
    state === 'snoozed' || state === 'dismissed' ? (
      <Button variant="default" size="xs" loading={restore.isPending} onClick={() => restore.mutate()}>
        Bring back
      </Button>
    ) : (
      <>
        <Badge color={state === 'open' && severity === 'urgent' ? 'red' : 'gray'}>{state}</Badge>
        {state === 'open' && <WaysOut subject={line} ids={[id]} />}
      </>
    );
  return (
    <Row facts={facts} end={end}>
      <Text size="sm" dir="auto" style={{ overflowWrap: 'anywhere' }}>
        {line}
      </Text>
    </Row>
  );
}
