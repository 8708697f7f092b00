import { Button, Group, Menu, NumberInput } from '@mantine/core';
import { useField } from '@mantine/form';
import type { FormEvent, ReactNode } from 'react';
import { useLocation } from 'wouter';
import { api, byId } from '../api/client';
import { useAction } from '../api/queries';
import { askFirst } from '../ui/confirm';
import { MoreMenu } from '../ui/more-menu';
import { openGoalForm } from './goal-form';
import type { Goal } from './goal-status';

export function GoalMenu({ goal }: { goal: Goal }): ReactNode {
  const { id, title, endedAt } = goal;
  const [, navigate] = useLocation();
  const close = useAction(() => api.POST('/api/goals/{id}/close', { ...byId(id), body: {} }));
  const remove = useAction(
    () => api.DELETE('/api/goals/{id}', byId(id)),
    () => navigate('/goals'),
  );
  const askToDelete = (): void =>
    askFirst({
      title: 'Delete this goal?',
      consequence: 'Its checks go with it, for good.',
      verb: 'Delete',
      onConfirm: () => remove.mutate(),
    });
  return (
    <Group gap={4} wrap="nowrap">
      <Button variant="default" onClick={() => openGoalForm({ goal })}>
        {endedAt ? 'Reopen' : 'Edit'}
      </Button>
      <MoreMenu subject={title}>
        {!endedAt && <Menu.Item onClick={() => close.mutate()}>Close the goal</Menu.Item>}
        <Menu.Item color="red" onClick={askToDelete}>
          Delete
        </Menu.Item>
      </MoreMenu>
    </Group>
  );
}

export function TakeReading({
  goal: { id, metric, endedAt },
  canUndo,
}: {
  goal: Goal;
  canUndo: boolean;
}): ReactNode {
  const field = useField<number | string>({ initialValue: '' });
  const check = useAction(() => api.POST('/api/goals/{id}/check', byId(id)));
  const undo = useAction(() => api.POST('/api/goals/{id}/undo', byId(id)));
  const record = useAction(
    () => api.POST('/api/goals/{id}/record', { ...byId(id), body: { value: Number(field.getValue()) } }),
    () => field.reset(),
  );
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    record.mutate();
  };
  if (metric) {
    return (
      !endedAt && (
        <Button variant="default" w="fit-content" loading={check.isPending} onClick={() => check.mutate()}>
          Check now
        </Button>
      )
    );
  }
  return (
    <Group component="form" onSubmit={submit} gap="xs">
      {!endedAt && (
        <>
          <NumberInput
            aria-label="The number now"
            placeholder="The number now"
            required
            hideControls
            w={170}
            {...field.getInputProps()}
          />
          <Button type="submit" loading={record.isPending}>
            Record
          </Button>
        </>
      )}
      {canUndo && (
        <Button variant="subtle" loading={undo.isPending} onClick={() => undo.mutate()}>
          Undo the latest
        </Button>
      )}
    </Group>
  );
}
