import { Button, Group, NativeSelect, PasswordInput, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { notifications } from '@mantine/notifications';
import type { ReactNode } from 'react';
import { api, type Schemas } from '../api/client';
import { useAction, useSubmit } from '../api/queries';
import { askFirst } from '../ui/confirm';
import { Problem } from '../ui/problem';

const FORMATS = [
  { value: 'ntfy', label: 'ntfy' },
  { value: 'json', label: 'JSON' },
];

export function WebhookForm({ webhook }: { webhook: Schemas['WebhookDto'] | null }): ReactNode {
  const form = useForm({ initialValues: { url: '', token: '', format: webhook?.format ?? 'ntfy' } });
  const save = useSubmit(
    () => api.PUT('/api/notifications/webhook', { body: form.values }),
    () => {
      form.setValues({ url: '', token: '' });
      notifications.show({ message: 'Webhook saved. Try it with Test.' });
    },
  );
  const remove = useAction(() => api.DELETE('/api/notifications/webhook'));
  const askToRemove = (): void =>
    askFirst({
      title: 'Remove the webhook?',
      consequence: 'Its address and token will be forgotten.',
      verb: 'Remove',
      onConfirm: () => remove.mutate(),
    });
  return (
    <form onSubmit={form.onSubmit(() => save.mutate())}>
      <Stack>
        {webhook && (
          <Text size="sm">
            Messages go to {webhook.host}, {webhook.hasToken ? 'with' : 'without'} a token. Saving replaces
            both.
          </Text>
        )}
        <TextInput
          label="Address"
          placeholder="https://ntfy.sh/a-name-nobody-would-guess"
          required
          autoComplete="off"
          {...form.getInputProps('url')}
        />
        <Group grow>
          <NativeSelect label="Format" data={FORMATS} {...form.getInputProps('format')} />
          <PasswordInput
            label="Token"
            placeholder="Optional"
            autoComplete="new-password"
            {...form.getInputProps('token')}
          />
        </Group>
        <Problem error={save.error} />
        <Group gap="xs">
          <Button type="submit" variant="default" loading={save.isPending}>
            Save the webhook
          </Button>
          {webhook && (
            <Button variant="subtle" color="red" onClick={askToRemove}>
              Remove
            </Button>
          )}
        </Group>
      </Stack>
    </form>
  );
}
