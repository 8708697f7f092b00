import { Button, Stack, Text } from '@mantine/core';
import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, type Schemas } from '../api/client';
import { useAction } from '../api/queries';
import { askFirst } from '../ui/confirm';
import { dayAndTime } from '../ui/dates';
import { Disclosure } from '../ui/disclosure';
import { Empty } from '../ui/empty';
import { counted } from '../ui/format';
import { Loaded } from '../ui/loaded';
import { Screen, ScreenTabs } from '../ui/screen';
import { AlertCard } from './alert-card';
import { FindingList } from './finding-list';
import { idsOf, useAlerts } from './use-findings';

const TABS = [
  { id: 'open', label: 'Open', content: <OpenAlerts /> },
  { id: 'aside', label: 'Put aside', content: <FindingList view="aside" /> },
  { id: 'history', label: 'History', content: <FindingList view="all" /> },
];

export function AlertsScreen({ tab }: { tab?: string }): ReactNode {
  return (
    <Screen title="Alerts" description="What the watchers have found that needs you." action={<ClearAll />}>
      <ScreenTabs base="/alerts" current={tab} tabs={TABS} />
    </Screen>
  );
}

function ClearAll(): ReactNode {
  const ids = useAlerts().data?.alerts.flatMap(idsOf) ?? [];
  const clear = useAction((shown: string[]) => api.POST('/api/findings/dismiss', { body: { ids: shown } }));
  if (ids.length === 0) return null;
  const ask = (): void =>
    askFirst({
      title: 'Clear all alerts?',
      consequence: 'Each stays quiet until it is over and comes back. You will find them under Put aside.',
      verb: 'Clear them',
      onConfirm: () => clear.mutate(ids),
    });
  return (
    <Button variant="default" loading={clear.isPending} onClick={ask}>
      Clear all
    </Button>
  );
}

function OpenAlerts(): ReactNode {
  return (
    <Loaded query={useAlerts()}>
      {({ alerts, more, notes }) => (
        <>
          {alerts.length === 0 && (
            <Empty icon={CircleCheck} title="Nothing needs you">
              When a watcher finds something urgent, it is listed here with what you can do about it.
            </Empty>
          )}
          {alerts.map((alert) => (
            <AlertCard key={alert.id} alert={alert} />
          ))}
          {more > 0 && (
            <Text size="sm" c="dimmed">
              And {counted(more, 'older finding')}, listed as these are dealt with.
            </Text>
          )}
          {notes.count > 0 && <SavedNotes notes={notes} />}
        </>
      )}
    </Loaded>
  );
}

function SavedNotes({ notes: { count, lines, recapAt } }: { notes: Schemas['SavedNotesDto'] }): ReactNode {
  return (
    <Disclosure label={`${counted(count, 'note')} saved for the recap`}>
      <Stack gap={4} fz="sm" style={{ overflowWrap: 'anywhere' }}>
        {lines.map((line, index) => (
          <div key={index} dir="auto">
            {line}
          </div>
        ))}
        <Text size="xs" c="dimmed">
          {count > lines.length && `And ${count - lines.length} more. `}
          It comes on {dayAndTime(recapAt)}.
        </Text>
      </Stack>
    </Disclosure>
  );
}
