import { Anchor, Button, SegmentedControl } from '@mantine/core';
import { Bell } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { api } from '../api/client';
import { useAction, usePages } from '../api/queries';
import { Empty } from '../ui/empty';
import { Paged } from '../ui/loaded';
import { Screen } from '../ui/screen';
import { MessageCard } from './message-card';
import { RecapLine } from './recap-line';
import { useChannels, useInboxCounts } from './use-notifications';

const VIEWS = [
  { value: 'all', label: 'All' },
  { value: 'unread', label: 'Unread' },
  { value: 'needs-you', label: 'Needs you' },
] as const;

type View = (typeof VIEWS)[number]['value'];

const WHEN_EMPTY: Record<View, string> = {
  all: 'No notifications yet',
  unread: 'Nothing is unread',
  'needs-you': 'Nothing needs you',
};

export function NotificationsScreen(): ReactNode {
  const [view, setView] = useState<View>('all');
  const query = usePages(['notifications', 'list', view], (cursor) =>
    api.GET('/api/notifications', { params: { query: { view, cursor } } }),
  );
  const action = view === 'needs-you' ? <MarkAllDone /> : <MarkAllRead />;
  const empty = (
    <Empty icon={Bell} title={WHEN_EMPTY[view]}>
      Reports, reminders and messages from your agents and plugins are kept here.
    </Empty>
  );
  return (
    <Screen title="Notifications" description={<Reach />} action={action}>
      <SegmentedControl aria-label="Show" w="fit-content" data={[...VIEWS]} value={view} onChange={setView} />
      <RecapLine />
      <Paged query={query} empty={empty}>
        {(messages) => messages.map((message) => <MessageCard key={message.id} message={message} />)}
      </Paged>
    </Screen>
  );
}

function MarkAllRead(): ReactNode {
  const { data: counts } = useInboxCounts();
  const readAll = useAction(() => api.POST('/api/notifications/read'));
  return (
    <Button variant="default" size="xs" disabled={!counts?.unread} onClick={() => readAll.mutate()}>
      Mark all read
    </Button>
  );
}

function MarkAllDone(): ReactNode {
  const { data: counts } = useInboxCounts();
  const doneAll = useAction(() => api.POST('/api/notifications/done'));
  return (
    <Button variant="default" size="xs" disabled={!counts?.needsYou} onClick={() => doneAll.mutate()}>
      Mark all done
    </Button>
  );
}

function Reach(): ReactNode {
  const { data } = useChannels();
  const labels = data?.channels.filter(({ isOn }) => isOn).map(({ label }) => label);
  return (
    <>
      {labels &&
        (labels.length > 0
          ? `They also reach you through ${labels.join(', ')}. `
          : 'They do not reach your phone yet. ')}
      <Anchor component={Link} href="/settings/notifications" inherit underline="always">
        Channels and quiet hours
      </Anchor>
    </>
  );
}
