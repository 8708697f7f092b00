import { Button, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { api, type Schemas } from '../../api/client';
import { useAction } from '../../api/queries';
import { revealOnGrowth } from '../../ui/reveal-on-growth';
import { Faults } from '../faults';
import { Notices } from '../parts';

type Outcome = Schemas['PluginReloadDto'];

const OUTCOMES: Record<Outcome['status'], { color: string; words: string }> = {
  unchanged: { color: 'gray', words: 'is unchanged' },
  reloaded: { color: 'pine', words: 'is reloaded' },
  staged: { color: 'orange', words: 'waits for you, above' },
  refused: { color: 'red', words: 'is refused, and stays as it was' },
  gone: { color: 'gray', words: 'is no longer in its folder, and stays as it was' },
};

export function Reload(): ReactNode {
  const reload = useAction(() => api.POST('/api/plugins/reload', { body: {} }));
  const news = reload.data?.filter(({ status }) => status !== 'unchanged');
  return (
    <>
      <Button
        variant="default"
        size="xs"
        w="fit-content"
        loading={reload.isPending}
        onClick={() => reload.mutate()}
      >
        Reload hook plugins from their folders
      </Button>
      {news && (
        <Stack gap="xs" ref={revealOnGrowth}>
          {news.length === 0 && (
            <Text size="sm" c="dimmed" role="status">
              Nothing has changed in them.
            </Text>
          )}
          {news.map((outcome) => (
            <News key={outcome.folder} outcome={outcome} />
          ))}
        </Stack>
      )}
    </>
  );
}

function News({ outcome: { name, folder, status, notes, faults } }: { outcome: Outcome }): ReactNode {
  if (faults.length > 0) return <Faults faults={faults} subject={name} verb="reloaded" isComplete />;
  const { color, words } = OUTCOMES[status];
  return <Notices color={color} title={`${name} ${words}`} lines={[folder, ...notes]} />;
}
