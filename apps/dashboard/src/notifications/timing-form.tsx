import { Button, Group, NativeSelect, NumberInput, Stack, Switch, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { notifications } from '@mantine/notifications';
import type { ReactNode } from 'react';
import { api, type Schemas } from '../api/client';
import { useSubmit } from '../api/queries';
import { Problem } from '../ui/problem';

const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'].map(
  (label) => ({
    label,
    value: label.toLowerCase(),
  }),
);
const CAPS = [
  { value: 'bypass', label: 'bypass: may break quiet hours' },
  { value: 'critical', label: 'critical: may skip the cooldown' },
  'urgent',
  'high',
  'normal',
  'low',
];
const NIGHT = { from: '22:00', until: '07:00' };
const REQUIRED = { required: true, withAsterisk: false };
const TIME = { type: 'time', ...REQUIRED };

export function TimingForm({ settings }: { settings: Schemas['NotificationSettingsDto'] }): ReactNode {
  const { timezone: _timezone, quietHours, ...saved } = settings;
  const form = useForm({
    initialValues: { ...saved, isQuiet: quietHours !== null, span: quietHours ?? NIGHT },
  });
  const { isQuiet, span, ...others } = form.values;
  const save = useSubmit(
    () =>
      api.PATCH('/api/notifications/settings', { body: { ...others, quietHours: isQuiet ? span : null } }),
    () => notifications.show({ message: 'Saved.' }),
  );
  return (
    <form onSubmit={form.onSubmit(() => save.mutate())}>
      <Stack>
        <Switch
          label="Quiet hours"
          description="Messages wait until they end. A reminder that you asked for still comes."
          {...form.getInputProps('isQuiet', { type: 'checkbox' })}
        />
        {isQuiet && (
          <Group grow>
            <TextInput label="From" {...TIME} {...form.getInputProps('span.from')} />
            <TextInput label="Until" {...TIME} {...form.getInputProps('span.until')} />
          </Group>
        )}
        <TextInput
          label="Your day ends at"
          description="What can wait is sent then, as one message."
          {...TIME}
          {...form.getInputProps('dayEnd')}
        />
        <Group grow>
          <NativeSelect label="Weekly recap on" data={WEEKDAYS} {...form.getInputProps('recapDay')} />
          <TextInput label="Recap time" {...TIME} {...form.getInputProps('recapTime')} />
        </Group>
        <NumberInput
          label="Cooldown, in minutes"
          description="An agent or plugin gets three messages in this time. The rest follow as one."
          min={0}
          max={240}
          allowDecimal={false}
          hideControls
          {...REQUIRED}
          {...form.getInputProps('cooldownMinutes')}
        />
        <NativeSelect label="Highest priority for plugins" data={CAPS} {...form.getInputProps('pluginCap')} />
        <Problem error={save.error} />
        <Button type="submit" w="fit-content" loading={save.isPending}>
          Save
        </Button>
      </Stack>
    </form>
  );
}
