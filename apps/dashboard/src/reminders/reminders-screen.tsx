import { Text } from '@mantine/core';
import { AlarmClock, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAgentName } from '../agents/use-agents';
import { api, byId, type Schemas } from '../api/client';
import { useAction, usePages } from '../api/queries';
import { dayAndTime } from '../ui/dates';
import { deliveryInWords } from '../ui/delivery';
import { Empty } from '../ui/empty';
import { IconButton } from '../ui/icon-button';
import { Paged } from '../ui/loaded';
import { Row, Rows } from '../ui/rows';
import { Screen, ScreenTabs } from '../ui/screen';
import { ReminderForm } from './reminder-form';

const NONE_PENDING = (
  <Empty icon={AlarmClock} title="Nothing is pending">
    Set one above, or tell an agent: “Remind me on Friday at nine to call the dentist.”
  </Empty>
);

const NONE_PAST = (
  <Empty icon={AlarmClock} title="None has fired yet">
    Reminders that fired or were cancelled are listed here.
  </Empty>
);

const TABS = [
  { id: 'pending', label: 'Pending', content: <ReminderList when="pending" empty={NONE_PENDING} /> },
  { id: 'past', label: 'Past', content: <ReminderList when="past" empty={NONE_PAST} /> },
];

export function RemindersScreen({ tab }: { tab?: string }): ReactNode {
  return (
    <Screen title="Reminders" description="One message at one time. Sending it calls no model.">
      <ReminderForm />
      <ScreenTabs base="/reminders" current={tab} tabs={TABS} />
    </Screen>
  );
}

function ReminderList({ when, empty }: { when: 'pending' | 'past'; empty: ReactNode }): ReactNode {
  const query = usePages(['reminders', when], (cursor) =>
    api.GET('/api/reminders', { params: { query: { when, cursor } } }),
  );
  return (
    <Paged query={query} empty={empty}>
      {(reminders) => (
        <Rows>
          {reminders.map((reminder) => (
            <ReminderRow key={reminder.id} reminder={reminder} />
          ))}
        </Rows>
      )}
    </Paged>
  );
}

function ReminderRow({ reminder }: { reminder: Schemas['ReminderDto'] }): ReactNode {
  const { id, text, dueAt, state, agentId, delivery } = reminder;
  const nameOf = useAgentName();
  const cancel = useAction(() => api.POST('/api/reminders/{id}/cancel', byId(id)));
  const facts = [
    dayAndTime(dueAt),
    agentId && `Set by ${nameOf(agentId)}`,
    state === 'cancelled' && 'Cancelled',
    delivery && deliveryInWords(delivery),
  ];
  const button = state === 'pending' && (
    <IconButton icon={X} label={`Cancel ${text}`} onClick={() => cancel.mutate()} />
  );
  return (
    <Row facts={facts} end={button}>
      <Text size="sm" dir="auto" style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
        {text}
      </Text>
    </Row>
  );
}
