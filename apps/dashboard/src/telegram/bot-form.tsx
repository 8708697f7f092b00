import { Button, Group, PasswordInput, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { modals } from '@mantine/modals';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { useSubmit } from '../api/queries';
import { Problem } from '../ui/problem';

export function BotForm({ apiRoot = '' }: { apiRoot?: string }): ReactNode {
  const form = useForm({ initialValues: { token: '', apiRoot } });
  const connect = useSubmit(
    () => api.PUT('/api/telegram/bot', { body: form.values }),
    () => modals.closeAll(),
  );
  return (
    <form onSubmit={form.onSubmit(() => connect.mutate())}>
      <Stack maw={440}>
        <PasswordInput
          label="Bot token"
          description="Encrypted on this server, and never shown again."
          required
          withAsterisk={false}
          autoComplete="off"
          {...form.getInputProps('token')}
        />
        <TextInput
          label="Bot API server"
          description="Leave it empty, unless you run your own."
          {...form.getInputProps('apiRoot')}
        />
        <Problem error={connect.error} />
        <Group>
          <Button type="submit" loading={connect.isPending}>
            Connect
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
