import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { usePages } from '../api/queries';
import { dayAndTime } from '../ui/dates';
import { Paged } from '../ui/loaded';
import { Row, Rows } from '../ui/rows';

const STALE_MS = 3_600_000;

export function GoalHistory({ id }: { id: string }): ReactNode {
  const query = usePages(['goals', 'checks', id], (cursor) =>
    api.GET('/api/goals/{id}/checks', { params: { path: { id }, query: { cursor } } }),
  );
  return (
    <Paged query={query} empty={null}>
      {(checks) => (
        <Rows>
          {checks.map(({ id: key, checkedAt, value, asOf, note }) => {
            const isStale = asOf !== null && Date.parse(checkedAt) - Date.parse(asOf) > STALE_MS;
            return (
              <Row key={key} facts={[dayAndTime(checkedAt), isStale && `as of ${dayAndTime(asOf)}`, note]}>
                <Text size="sm" fw={550}>
                  {value === null ? 'Not measured' : value.toLocaleString('en')}
                </Text>
              </Row>
            );
          })}
        </Rows>
      )}
    </Paged>
  );
}
