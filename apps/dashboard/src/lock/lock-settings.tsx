import { Button, Group, NativeSelect, PasswordInput } from '@mantine/core';
import { matches, matchesField, useForm } from '@mantine/form';
import { modals } from '@mantine/modals';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { useAction, useSubmit } from '../api/queries';
import { openArranger } from '../home/sheets';
import { askFirst } from '../ui/confirm';
import { counted } from '../ui/format';
import { Loaded } from '../ui/loaded';
import { DialogForm } from '../ui/dialog-form';
import { Section } from '../ui/screen';
import { useLock, useLockStatus } from './use-lock';

const IDLE_MINUTES = [1, 5, 15, 30, 60];

export function LockSettings(): ReactNode {
  return (
    <Section
      title="Lock screen"
      description="A locked browser shows the time and a few widgets, and nothing else until it gets your PIN."
    >
      <Loaded query={useLockStatus()}>
        {({ hasPin, idleMinutes }) =>
          hasPin ? (
            <WithPin idleMinutes={idleMinutes} />
          ) : (
            <Button variant="default" w="fit-content" onClick={() => openPinForm('Set a PIN')}>
              Set a PIN
            </Button>
          )
        }
      </Loaded>
    </Section>
  );
}

function WithPin({ idleMinutes }: { idleMinutes: number | null }): ReactNode {
  const { lock } = useLock();
  const setIdle = useAction((minutes: number | null) =>
    api.PATCH('/api/lock', { body: { idleMinutes: minutes } }),
  );
  const remove = useAction(() => api.DELETE('/api/lock/pin'));
  const askToRemove = (): void =>
    askFirst({
      title: 'Remove the PIN?',
      consequence: 'Every browser that is locked opens, and none can be locked until you set another.',
      verb: 'Remove',
      onConfirm: () => remove.mutate(),
    });
  const times = [...new Set([...IDLE_MINUTES, idleMinutes ?? 1])].map((minutes) => ({
    value: String(minutes),
    label: `After ${counted(minutes, 'minute')}`,
  }));
  return (
    <>
      <NativeSelect
        label="Lock when idle"
        maw={240}
        data={[{ value: '', label: 'Never' }, ...times]}
        value={String((setIdle.isPending ? setIdle.variables : idleMinutes) ?? '')}
        onChange={({ target }) => setIdle.mutate(target.value ? Number(target.value) : null)}
      />
      <Group gap="xs">
        <Button variant="default" onClick={lock}>
          Lock now
        </Button>
        <Button variant="default" onClick={() => openArranger('lock')}>
          Choose its widgets
        </Button>
        <Button variant="default" onClick={() => openPinForm('Change the PIN')}>
          Change the PIN
        </Button>
        <Button variant="default" onClick={askToRemove}>
          Remove the PIN
        </Button>
      </Group>
    </>
  );
}

function openPinForm(title: string): void {
  modals.open({ title, size: 'sm', children: <PinForm /> });
}

function PinForm(): ReactNode {
  const form = useForm({
    initialValues: { pin: '', again: '' },
    validate: {
      pin: matches(/^\d{4,12}$/, 'Use 4 to 12 digits'),
      again: matchesField('pin', 'The two differ'),
    },
  });
  const save = useSubmit(
    () => api.PATCH('/api/lock', { body: { pin: form.values.pin } }),
    () => modals.closeAll(),
  );
  const digits = { inputMode: 'numeric', autoComplete: 'off', maxLength: 12 } as const;
  return (
    <DialogForm verb="Save" submit={save} form={form}>
      <PasswordInput
        label="New PIN"
        description="4 to 12 digits."
        data-autofocus
        {...digits}
        {...form.getInputProps('pin')}
      />
      <PasswordInput label="Once more" {...digits} {...form.getInputProps('again')} />
    </DialogForm>
  );
}
