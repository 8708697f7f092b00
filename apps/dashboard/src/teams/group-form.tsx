import { Group as Row, MultiSelect, NativeSelect, NumberInput, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { modals } from '@mantine/modals';
import type { ReactNode } from 'react';
import { useAgentName, useAgents } from '../agents/use-agents';
import { api } from '../api/client';
import { useSubmit } from '../api/queries';
import { DialogForm } from '../ui/dialog-form';
import { byGroup, type Group } from './use-groups';

interface Props {
  group?: Group;
  onSaved?: (group: Group) => void;
}

/** Changes the group, or without one makes a new one. */
export function openGroupForm(props: Props): void {
  modals.open({ title: props.group ? 'Edit the group' : 'New group', children: <GroupForm {...props} /> });
}

function GroupForm({ group, onSaved }: Props): ReactNode {
  const { data: agents = [] } = useAgents();
  const nameOf = useAgentName();
  const form = useForm({
    initialValues: {
      name: group?.name ?? '',
      members: group?.members.map(({ id }) => id) ?? [],
      coordinator: group?.coordinator ?? '',
      turnBudget: group?.turnBudget ?? 60,
      openUnitCap: group?.openUnitCap ?? 10,
    },
    validate: { members: (chosen) => (chosen.length < 2 ? 'Choose at least two agents.' : null) },
  });
  const { members, coordinator: chosen } = form.values;
  const coordinator = members.includes(chosen) ? chosen : members[0];
  const body = { ...form.values, coordinator };
  const save = useSubmit(
    () =>
      group
        ? api.PATCH('/api/groups/{group}', { ...byGroup(group.id), body })
        : api.POST('/api/groups', { body }),
    (saved) => {
      modals.closeAll();
      onSaved?.(saved);
    },
  );
  const optionOf = (id: string): { value: string; label: string } => ({ value: id, label: nameOf(id) });
  const candidates = new Set([...agents.map(({ id }) => id), ...members]);
  return (
    <DialogForm verb="Save" submit={save} form={form}>
      <TextInput
        label="Name"
        placeholder="Kitchen"
        required
        maxLength={80}
        data-autofocus
        {...form.getInputProps('name')}
      />
      <MultiSelect
        label="Members"
        description="Each hears all that is said. To take part in work units, it needs tasks among its tools."
        data={[...candidates].map(optionOf)}
        maxValues={12}
        {...form.getInputProps('members')}
      />
      {group?.members
        .filter(({ id, obstacle }) => obstacle && members.includes(id))
        .map(({ id, obstacle }) => (
          <Text key={id} size="xs" c="dimmed" mt={-10}>
            {obstacle}
          </Text>
        ))}
      <NativeSelect
        label="Coordinator"
        description="Answers when you name nobody."
        data={members.map(optionOf)}
        disabled={members.length === 0}
        {...form.getInputProps('coordinator')}
        value={coordinator ?? ''}
      />
      <Row grow align="end">
        <NumberInput
          label="Turn budget"
          description="Replies for each message"
          min={1}
          max={1000}
          allowDecimal={false}
          hideControls
          required
          {...form.getInputProps('turnBudget')}
        />
        <NumberInput
          label="Open work units"
          description="From each member"
          min={1}
          max={100}
          allowDecimal={false}
          hideControls
          required
          {...form.getInputProps('openUnitCap')}
        />
      </Row>
    </DialogForm>
  );
}
