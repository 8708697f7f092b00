import { Group, Skeleton, Text, ThemeIcon } from '@mantine/core';
import { Check } from 'lucide-react';
import { type ReactNode, Suspense } from 'react';
import { api } from '../api/client';
import { useTimedRead } from '../api/queries';
import { useApprovals } from '../approvals/use-approvals';
import { onDemand } from '../ui/on-demand';
import { Problem } from '../ui/problem';
import { useAlerts } from '../watchers/use-findings';
import { Part } from './part';

const WaitingCards = onDemand(() => import('./waiting-cards'), 'WaitingCards');
const ChoreRows = onDemand(() => import('./chore-rows'), 'ChoreRows');

export function NeedsYou(): ReactNode {
  const pending = useApprovals('pending');
  const unknown = useApprovals('unknown');
  const board = useAlerts();
  const rest = useTimedRead(['home', 'chores'], () =>
    api.GET('/api/home/chores', { params: { query: { brief: true } } }),
  );
  const unread = [pending, unknown, board, rest].filter(({ data }) => data === undefined);
  const failed = unread.find(({ error }) => error);
  // Oldest first, so that a new request never slides under a pointer that is on its way to Approve.
  const approvals = [...(unknown.data ?? []).toReversed(), ...(pending.data ?? []).toReversed()];
  const alerts = board.data?.alerts ?? [];
  const chores = rest.data?.chores ?? [];
  const hasCards = approvals.length + alerts.length > 0;
  const loading = <Skeleton h={32} w={260} role="status" aria-label="Loading" />;

  if (!hasCards && chores.length === 0 && !failed) return unread.length > 0 ? loading : <AllClear />;
  return (
    <Part title="Needs you">
      <Problem error={failed?.error} onRetry={failed?.refetch} />
      <Suspense fallback={loading}>
        {hasCards && <WaitingCards approvals={approvals} alerts={alerts} />}
      </Suspense>
      <Suspense fallback={loading}>{chores.length > 0 && <ChoreRows chores={chores} />}</Suspense>
    </Part>
  );
}

function AllClear(): ReactNode {
  return (
    <Group gap="sm" wrap="nowrap">
      <ThemeIcon variant="light" size={32} radius="xl">
        <Check size={17} />
      </ThemeIcon>
      <Text size="sm" c="dimmed">
        <Text span inherit fw={600} c="var(--mantine-color-text)">
          Nothing needs you.
        </Text>{' '}
        Approvals and alerts will wait here.
      </Text>
    </Group>
  );
}
