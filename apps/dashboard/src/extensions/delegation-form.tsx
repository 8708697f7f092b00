import { SegmentedControl, Select, Textarea } from '@mantine/core';
import { useForm } from '@mantine/form';
import { modals } from '@mantine/modals';
import type { ReactNode } from 'react';
import { useAgents } from '../agents/use-agents';
import { api, type Schemas } from '../api/client';
import { useSubmit } from '../api/queries';
import { DialogForm } from '../ui/dialog-form';
import { KINDS } from './item';

const KIND_CHOICES = (['research', 'code'] as const).map((value) => ({ value, label: KINDS[value].label }));

export function DelegationForm(): ReactNode {
  const ready = useAgents().data?.filter(({ state }) => state === 'ready') ?? [];
  const form = useForm<Schemas['DelegateDto']>({ initialValues: { agent: '', kind: 'research', task: '' } });
  const agent = form.values.agent || (ready[0]?.id ?? '');
  const submit = useSubmit(
    () => api.POST('/api/extensions/delegations', { body: { ...form.values, agent } }),
    () => modals.closeAll(),
  );
  return (
    <DialogForm verb="Queue" submit={submit} form={form}>
      <SegmentedControl data={KIND_CHOICES} {...form.getInputProps('kind')} />
      <Textarea
        label="Task"
        description="The agent uses only its own tools, asks for approvals as ever, and ends with a report."
        required
        data-autofocus
        autosize
        minRows={3}
        maxLength={20_000}
        {...form.getInputProps('task')}
      />
      <Select
        label="Agent"
        allowDeselect={false}
        data={ready.map(({ id, name }) => ({ value: id, label: name }))}
        {...form.getInputProps('agent')}
        value={agent}
      />
    </DialogForm>
  );
}
