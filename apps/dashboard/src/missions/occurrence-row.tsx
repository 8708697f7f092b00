import { Badge, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Schemas } from '../api/client';
import { deliveryInWords } from '../ui/delivery';
import { dayAndTime } from '../ui/dates';
import { Row } from '../ui/rows';

type Occurrence = Schemas['OccurrenceDto'];

const LOOKS: Record<Occurrence['state'], { label: string; color: string }> = {
  running: { label: 'Running', color: 'blue' },
  'awaiting-approval': { label: 'Needs approval', color: 'orange' },
  ran: { label: 'Ran', color: 'pine' },
  late: { label: 'Ran late', color: 'yellow' },
  skipped: { label: 'Skipped', color: 'gray' },
  failed: { label: 'Failed', color: 'red' },
};

export function OccurrenceBadge({ state }: Pick<Occurrence, 'state'>): ReactNode {
  return <Badge color={LOOKS[state].color}>{LOOKS[state].label}</Badge>;
}

export function OccurrenceRow({ occurrence }: { occurrence: Occurrence }): ReactNode {
  const { dueAt, startedAt, state, isManual, delivery, note, conversationId } = occurrence;
  const facts = [
    isManual && 'Run by hand',
    state === 'late' && startedAt && `Began ${dayAndTime(startedAt)}`,
    delivery && deliveryInWords(delivery),
    note === 'no-decision' ? 'The agent neither reported nor chose silence' : note,
  ];
  return (
    <Row
      href={conversationId ? `/chat/${conversationId}` : undefined}
      facts={facts}
      end={<OccurrenceBadge state={state} />}
    >
      <Text size="sm">{dayAndTime(dueAt)}</Text>
    </Row>
  );
}
