import { Button, Group, PasswordInput, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { LockKeyhole } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { api, bodyOf, isSignedOut, type Schemas } from '../api/client';
import { setLocked } from '../api/locked';
import { type Key, useSubmit, useTimedRead } from '../api/queries';
import { longDay, useNow } from '../home/time';
import { WidgetFrame, WidgetGrid } from '../home/widgets/widget-frame';
import { timeOf } from '../ui/dates';
import { Problem } from '../ui/problem';
import classes from './lock.module.css';
import { announce } from './use-lock';

/** There is no event stream here to tell that the PIN was cleared. */
const RECHECK_MS = 5_000;

export function LockScreen(): ReactNode {
  useDocumentTitle('Locked · Steward');
  useLeaveWhenOpen();
  const { data, error, refetch } = useTimedRead(['lock', 'screen'], () =>
    api.GET('/api/lock/screen', { params: { query: { brief: true } } }),
  );
  return (
    <main className={classes.screen}>
      <Stack className={classes.column} gap={32}>
        {data && <TimeAndDate taste={data} />}
        <Problem error={error} onRetry={refetch} />
        <PinForm />
        <WidgetGrid isCompact>
          {data?.widgets.map((widget) => (
            <WidgetFrame key={widget.id} widget={widget} taste={data} />
          ))}
        </WidgetGrid>
      </Stack>
    </main>
  );
}

function useLeaveWhenOpen(): void {
  const { data, error } = useQuery({
    queryKey: ['lock', 'recheck'] satisfies Key,
    queryFn: () => bodyOf(api.GET('/api/lock')),
    refetchInterval: RECHECK_MS,
    refetchOnWindowFocus: true,
  });
  const isOver = data?.isLocked === false || isSignedOut(error);
  useEffect(() => {
    if (isOver) setLocked(false);
  }, [isOver]);
}

function TimeAndDate({ taste }: { taste: Schemas['LockScreenDto'] }): ReactNode {
  const now = useNow();
  return (
    <div>
      <Title order={1} className={classes.time}>
        {timeOf(now, taste)}
      </Title>
      <Text ta="center" size="lg" c="dimmed">
        {longDay(now, taste)}
      </Text>
    </div>
  );
}

function PinForm(): ReactNode {
  const [pin, setPin] = useState('');
  const unlock = useSubmit(
    (typed: string) => api.POST('/api/lock/unlock', { body: { pin: typed } }),
    () => announce(false),
  );
  function submit(): void {
    unlock.mutate(pin);
    setPin('');
  }
  return (
    <form action={submit} className={classes.form}>
      <Group gap="xs" wrap="nowrap">
        <PasswordInput
          aria-label="PIN"
          placeholder="PIN"
          size="md"
          flex={1}
          inputMode="numeric"
          autoComplete="off"
          autoFocus
          required
          maxLength={12}
          leftSection={<LockKeyhole size={16} />}
          rightSection={<span />}
          error={unlock.isError}
          value={pin}
          onChange={({ target }) => setPin(target.value)}
        />
        <Button type="submit" size="md" flex="none" loading={unlock.isPending}>
          Unlock
        </Button>
      </Group>
      <Text role="alert" size="sm" c="var(--mantine-color-error)" ta="center" mt={8}>
        {unlock.error?.message}
      </Text>
      <Text size="xs" c="dimmed" ta="center" mt={8}>
        Forgotten it? Run <code>steward lock reset</code>
      </Text>
    </form>
  );
}
