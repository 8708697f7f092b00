import { Button, Group } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { useAgentName } from '../agents/use-agents';
import { api, byId } from '../api/client';
import { useAction } from '../api/queries';
import { askFirst } from '../ui/confirm';
import { BACK, type Skill } from './skill';

const UNDO_MS = 15_000;

export function DeleteButton({ skill: { id, name, readers } }: { skill: Skill }): ReactNode {
  const [, navigate] = useLocation();
  const nameOf = useAgentName();
  const remove = useAction(
    () => api.DELETE('/api/skills/{id}', byId(id)),
    () => {
      navigate(BACK.href);
      notifications.show({ id, message: <Deleted id={id} name={name} />, autoClose: UNDO_MS });
    },
  );
  const dependents = readers.filter(({ needsIt }) => needsIt).map(({ agentId }) => nameOf(agentId));
  const warning =
    dependents.length > 0 ? ` These name it, and need it to run: ${dependents.join(', ')}.` : '';
  const ask = (): void =>
    askFirst({
      title: `Delete ${name}?`,
      consequence: `Agents stop following it.${warning}`,
      verb: 'Delete',
      onConfirm: () => remove.mutate(),
    });
  return (
    <Button variant="default" leftSection={<Trash2 size={15} />} onClick={ask}>
      Delete
    </Button>
  );
}

function Deleted({ id, name }: Pick<Skill, 'id' | 'name'>): ReactNode {
  const restore = useAction(
    () => api.POST('/api/skills/{id}/restore', byId(id)),
    () => notifications.hide(id),
  );
  return (
    <Group justify="space-between" wrap="nowrap">
      Deleted {name}.
      <Button
        size="xs"
        variant="light"
        flex="none"
        loading={restore.isPending}
        onClick={() => restore.mutate()}
      >
        Undo
      </Button>
    </Group>
  );
}
