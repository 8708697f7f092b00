import { Group, NativeSelect, NumberInput, Select, TagsInput, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { modals } from '@mantine/modals';
import { type ReactNode, useState } from 'react';
import { useAgents } from '../agents/use-agents';
import { api, byId, type Schemas } from '../api/client';
import { useSubmit } from '../api/queries';
import { useProfile } from '../settings/use-profile';
import { DialogForm } from '../ui/dialog-form';
import type { Goal } from './goal-status';
import { type Source, SourceFields } from './source-fields';

const CADENCES = [
  { value: 'daily', label: 'Every day' },
  { value: 'weekly', label: 'Every week' },
];

interface Props {
  goal?: Goal;
  onSaved?: (goal: Goal) => void;
}

/** Changes the goal, or without one sets a new one. */
export function openGoalForm(props: Props): void {
  const verb = props.goal?.endedAt ? 'Reopen' : 'Edit';
  modals.open({ title: props.goal ? `${verb} the goal` : 'New goal', children: <GoalForm {...props} /> });
}

function GoalForm({ goal, onSaved }: Props): ReactNode {
  const { data: agents = [] } = useAgents();
  const timeZone = useProfile().data?.timezone;
  const [source, setSource] = useState<Source>({});
  const form = useForm({
    initialValues: {
      title: goal?.title ?? '',
      target: goal?.target ?? '',
      deadline: goal ? new Date(goal.deadline).toLocaleDateString('en-CA', { timeZone }) : '',
      cadence: goal?.cadence ?? 'weekly',
      milestones: goal?.milestones.map(({ value }) => String(value)) ?? [],
      holder: goal?.holder ?? null,
    },
    validate: {
      milestones: (marks) =>
        marks.every((mark) => Number.isFinite(Number(mark))) ? null : 'Use numbers only.',
    },
  });
  const { target, milestones, holder, ...others } = form.values;
  const terms: Schemas['NewGoalDto'] = {
    ...others,
    target: Number(target),
    milestones: milestones.map(Number),
    holder: holder ?? undefined,
  };
  // A deadline that was set to the hour would otherwise move to the end of its day.
  const changes = { ...terms, deadline: form.isDirty('deadline') ? terms.deadline : undefined };
  const save = useSubmit(
    () =>
      goal
        ? api.PATCH('/api/goals/{id}', { ...byId(goal.id), body: changes })
        : api.POST('/api/goals', { body: { ...terms, ...source } }),
    (saved) => {
      modals.closeAll();
      onSaved?.(saved);
    },
  );
  return (
    <DialogForm verb="Save" submit={save} form={form}>
      <TextInput
        label="Title"
        placeholder="Read 20 books"
        required
        maxLength={120}
        data-autofocus
        {...form.getInputProps('title')}
      />
      {!goal && <SourceFields source={source} onChange={setSource} />}
      <Group grow>
        <NumberInput label="Target" required hideControls {...form.getInputProps('target')} />
        <TextInput label="Deadline" type="date" required {...form.getInputProps('deadline')} />
      </Group>
      <TagsInput
        label="Milestones"
        description="Numbers on the way that are worth a message."
        splitChars={[' ', ';']}
        maxTags={20}
        {...form.getInputProps('milestones')}
      />
      <Group grow>
        <NativeSelect label="Checked" data={CADENCES} {...form.getInputProps('cadence')} />
        <Select
          label="Held by"
          placeholder="Your main agent"
          data={agents.map(({ id, name }) => ({ value: id, label: name }))}
          allowDeselect={false}
          {...form.getInputProps('holder')}
        />
      </Group>
    </DialogForm>
  );
}
