import { Badge, Button, Group, Text } from '@mantine/core';
import { Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, byId, type Schemas } from '../api/client';
import { useAction } from '../api/queries';
import { counted, duration, when } from '../ui/format';
import { IconButton } from '../ui/icon-button';
import { Row } from '../ui/rows';

type Watcher = Schemas['WatcherDto'];

export function WatcherRow({ watcher }: { watcher: Watcher }): ReactNode {
  const { id, description, isPaused, isRunning, isWatching, lastError, watchError, failures } = watcher;
  const run = useAction(() => api.POST('/api/watchers/{id}/run', byId(id)));
  const toggle = useAction(() =>
    api.POST(isPaused ? '/api/watchers/{id}/resume' : '/api/watchers/{id}/pause', byId(id)),
  );
  const problem = lastError ?? (isRunning ? run.data?.error : undefined);
  const end = (
    <>
      <Button
        variant="default"
        size="xs"
        aria-label={`Run ${id} now`}
        loading={run.isPending}
        onClick={() => run.mutate()}
      >
        Run now
      </Button>
      <IconButton
        icon={isPaused ? Play : Pause}
        label={`${isPaused ? 'Resume' : 'Pause'} ${id}`}
        onClick={() => toggle.mutate()}
      />
    </>
  );
  return (
    <Row facts={factsOf(watcher)} end={end}>
      <Group gap="xs" style={{ overflowWrap: 'anywhere', rowGap: 2 }}>
        <Text size="sm" fw={600}>
          {id}
        </Text>
        {isPaused && <Badge color="gray">Paused</Badge>}
        {isRunning && <Badge color="gray">Running</Badge>}
        {isWatching && <Badge>Listening</Badge>}
        {failures > 0 && <Badge color="red">{failures > 1 ? `Failed ${failures} times` : 'Failed'}</Badge>}
      </Group>
      <Text size="sm" dir="auto" style={{ overflowWrap: 'anywhere' }}>
        {description}
      </Text>
      <Text size="sm" c="red" style={{ overflowWrap: 'anywhere' }}>
        {problem} {watchError && `It is not listening between polls. ${watchError}`}
      </Text>
    </Row>
  );
}

function factsOf({
  kind,
  period,
  lastRunAt,
  lastDurationMs,
  nextDueAt,
  openFindings,
}: Watcher): (string | false | null)[] {
  return [
    `A ${kind}, ${period}`,
    lastRunAt ? `ran ${when(lastRunAt)}, for ${duration(lastDurationMs ?? 0)}` : 'has not run yet',
    nextDueAt && `next ${when(nextDueAt).replace('just now', 'in a moment')}`,
    openFindings > 0 && counted(openFindings, 'open finding'),
  ];
}
