import { Button, Group, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { useSubmit } from '../api/queries';
import { useProfile } from '../settings/use-profile';
import { Problem } from '../ui/problem';

export function ReminderForm(): ReactNode {
  const { data: profile } = useProfile();
  const form = useForm({ initialValues: { text: '', at: '' } });
  const save = useSubmit(
    () => api.POST('/api/reminders', { body: form.values }),
    () => form.reset(),
  );
  return (
    <form onSubmit={form.onSubmit(() => save.mutate())}>
      <Stack gap="xs">
        <Group align="end" gap="xs">
          <TextInput
            label="Remind me"
            placeholder="Call the dentist"
            required
            maxLength={1_000}
            flex="3 1 240px"
            {...form.getInputProps('text')}
          />
          <TextInput
            label={`When, in ${profile?.timezone}`}
            type="datetime-local"
            required
            flex="1 1 200px"
            {...form.getInputProps('at')}
          />
          <Button type="submit" loading={save.isPending}>
            Set
          </Button>
        </Group>
        <Problem error={save.error} />
      </Stack>
    </form>
  );
}
