import { Button, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { useAction, useRead } from '../api/queries';
import { dayAndTime } from '../ui/dates';
import { Disclosure } from '../ui/disclosure';
import { counted } from '../ui/format';

export function RecapLine(): ReactNode {
  const { data: recap } = useRead(['notifications', 'recap'], () => api.GET('/api/notifications/recap'));
  const send = useAction(() => api.POST('/api/notifications/recap'));
  if (!recap?.count) return null;
  return (
    <Disclosure label={`${counted(recap.count, 'note')} for the recap on ${dayAndTime(recap.dueAt)}`}>
      <Text size="sm" dir="auto" style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
        {recap.text}
      </Text>
      <Button
        variant="default"
        size="xs"
        w="fit-content"
        loading={send.isPending}
        onClick={() => send.mutate()}
      >
        Send the recap now
      </Button>
    </Disclosure>
  );
}
