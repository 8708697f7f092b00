import { Anchor, Button, Text } from '@mantine/core';
import { Radar } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { api, byId, type Schemas } from '../api/client';
import { useAction, usePages, useRead } from '../api/queries';
import { Empty } from '../ui/empty';
import { when } from '../ui/format';
import { Loaded, Paged } from '../ui/loaded';
import { Row, Rows } from '../ui/rows';
import { Screen, Section } from '../ui/screen';
import { WatcherRow } from './watcher-row';

const NO_WATCHERS = (
  <Empty icon={Radar} title="Nothing is watching yet">
    Watchers come with{' '}
    <Anchor component={Link} href="/settings/plugins" inherit underline="always">
      plugins
    </Anchor>
    .
  </Empty>
);

const NO_MUTES = (
  <Text size="sm" c="dimmed">
    Nothing is muted.
  </Text>
);

export function WatchersScreen(): ReactNode {
  const watchers = useRead(['watchers'], () => api.GET('/api/watchers'));
  const mutes = usePages(['findings', 'mutes'], (cursor) =>
    api.GET('/api/finding-mutes', { params: { query: { cursor } } }),
  );
  return (
    <Screen
      title="Watchers"
      description="Plain code that looks on a period. It wakes an agent only when there is news."
    >
      <Loaded query={watchers}>
        {(list) =>
          list.length === 0 ? (
            NO_WATCHERS
          ) : (
            <Rows>
              {list.map((watcher) => (
                <WatcherRow key={watcher.id} watcher={watcher} />
              ))}
            </Rows>
          )
        }
      </Loaded>
      <Section title="Muted" description="What you have asked not to be told.">
        <Paged query={mutes} empty={NO_MUTES}>
          {(list) => (
            <Rows>
              {list.map((mute) => (
                <MuteRow key={mute.id} mute={mute} />
              ))}
            </Rows>
          )}
        </Paged>
      </Section>
    </Screen>
  );
}

function MuteRow({ mute: { id, label, watcherId, createdAt } }: { mute: Schemas['MuteDto'] }): ReactNode {
  const unmute = useAction(() => api.DELETE('/api/finding-mutes/{id}', byId(id)));
  const button = (
    <Button variant="default" size="xs" loading={unmute.isPending} onClick={() => unmute.mutate()}>
      Tell me again
    </Button>
  );
  return (
    <Row facts={[watcherId, when(createdAt)]} end={button}>
      <Text size="sm" dir="auto" style={{ overflowWrap: 'anywhere' }}>
        {label}
      </Text>
    </Row>
  );
}
