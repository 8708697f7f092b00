import { Alert, Anchor, Button, Card, Group, Text, Textarea } from '@mantine/core';
import { useForm } from '@mantine/form';
import { modals } from '@mantine/modals';
import { Eye } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { api, byId, type Schemas } from '../api/client';
import { useAction, useSubmit } from '../api/queries';
import { askFirst } from '../ui/confirm';
import { DialogForm } from '../ui/dialog-form';
import { when } from '../ui/format';
import { TARGET_NAMES } from './targets';

export type Fact = Schemas['ProposedFactDto'];

export function FactCard({ fact }: { fact: Fact }): ReactNode {
  const { id, state, text, category, target, conversationId, untrusted, createdAt } = fact;
  const keep = useAction(() => api.POST('/api/reflection/facts/{id}/keep', { ...byId(id), body: {} }));
  const discard = useAction(() => api.POST('/api/reflection/facts/{id}/discard', byId(id)));
  const erase = useAction(() => api.DELETE('/api/reflection/facts/{id}', byId(id)));
  const askToErase = (): void =>
    askFirst({
      title: 'Erase this fact?',
      consequence: 'Steward keeps no trace of it, so a later reflection may propose it again.',
      verb: 'Erase',
      onConfirm: () => erase.mutate(),
    });
  const edit = (): string =>
    modals.open({ title: 'Keep it in your own words', children: <EditForm fact={fact} /> });
  const isWaiting = state === 'proposed';
  return (
    <Card component="article" aria-label={text} py="sm">
      <Text size="sm" dir="auto" style={{ overflowWrap: 'anywhere' }}>
        {text}
      </Text>
      {untrusted.length > 0 && (
        <Alert color="yellow" p={8} mt={6} icon={<Eye size={15} />}>
          Text from {untrusted.map(({ tool }) => tool).join(', ')} was in view, so this may not be yours.
          Agents treat it with caution unless you keep it through Edit.
        </Alert>
      )}
      <Group justify="space-between" gap="xs" mt={6}>
        <Text size="xs" c="dimmed">
          {TARGET_NAMES[target]} reflection, {when(createdAt)} · {category}
          {conversationId && ' · '}
          {conversationId && (
            <Anchor component={Link} href={`/chat/${conversationId}`} inherit underline="always">
              the chat
            </Anchor>
          )}
        </Text>
        <Group gap={6} ml="auto">
          {isWaiting ? (
            <Button size="xs" variant="default" loading={discard.isPending} onClick={() => discard.mutate()}>
              Discard
            </Button>
          ) : (
            <Button size="xs" variant="default" onClick={askToErase}>
              Erase
            </Button>
          )}
          <Button size="xs" variant="default" onClick={edit}>
            Edit
          </Button>
          <Button
            size="xs"
            variant={isWaiting ? 'filled' : 'default'}
            loading={keep.isPending}
            onClick={() => keep.mutate()}
          >
            Keep
          </Button>
        </Group>
      </Group>
    </Card>
  );
}

function EditForm({ fact: { id, text } }: { fact: Fact }): ReactNode {
  const form = useForm({ initialValues: { text } });
  const keep = useSubmit(
    () => api.POST('/api/reflection/facts/{id}/keep', { ...byId(id), body: form.values }),
    () => modals.closeAll(),
  );
  return (
    <DialogForm verb="Keep" submit={keep} form={form}>
      <Textarea
        label="Fact"
        required
        autosize
        minRows={3}
        maxRows={14}
        data-autofocus
        {...form.getInputProps('text')}
      />
    </DialogForm>
  );
}
