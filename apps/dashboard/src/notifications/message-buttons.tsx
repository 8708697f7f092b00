import { Button, Group, Text } from '@mantine/core';
import { modals } from '@mantine/modals';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { api, byId } from '../api/client';
import { useAction } from '../api/queries';
import { Verbatim } from '../ui/literal';
import type { Message } from './use-notifications';

const SMALL = { size: 'xs', variant: 'default' } as const;

export function MessageButtons({ message }: { message: Message }): ReactNode {
  const { id, link, offers, isRead, needsYou, actionId, canResend, state, deliveries } = message;
  const [here, navigate] = useLocation();
  const read = useAction(() => api.POST('/api/notifications/{id}/read', byId(id)));
  const done = useAction(() => api.POST('/api/notifications/{id}/done', byId(id)));
  const resend = useAction(() => api.POST('/api/notifications/{id}/resend', byId(id)));
  const take = useAction(
    (index: number) =>
      api.POST('/api/notifications/{id}/offers/{index}', { params: { path: { id, index } } }),
    ({ conversationId }) => navigate(`/chat/${conversationId}`),
  );
  const open = (route: string): void => {
    read.mutate();
    navigate(route);
  };
  // The label is a model's word for its prompt, so the owner sees the prompt before it is said in their name.
  const offer = (title: string, prompt: string, index: number): void =>
    void modals.openConfirmModal({
      title,
      children: (
        <>
          <Text size="sm" mb="xs">
            This is sent to the agent as your message:
          </Text>
          <Verbatim text={prompt} />
        </>
      ),
      labels: { confirm: 'Send', cancel: 'Cancel' },
      onConfirm: () => take.mutate(index),
    });
  const isSendable = canResend && (deliveries.length > 0 || state === 'held' || state === 'expired');
  const buttons = [
    link && link.route !== here && (
      <Button key="open" {...SMALL} onClick={() => open(link.route)}>
        {link.label || 'Open'}
      </Button>
    ),
    ...offers.map(({ label, prompt, isTaken }, index) => (
      <Button key={index} {...SMALL} disabled={isTaken} onClick={() => offer(label, prompt, index)}>
        {label}
      </Button>
    )),
    isSendable && (
      <Button key="send" {...SMALL} loading={resend.isPending} onClick={() => resend.mutate()}>
        {deliveries.length > 0 ? 'Send again' : 'Send now'}
      </Button>
    ),
    needsYou && !actionId && (
      <Button key="done" {...SMALL} onClick={() => done.mutate()}>
        Done
      </Button>
    ),
    !needsYou && !isRead && (
      <Button key="read" size="xs" variant="subtle" onClick={() => read.mutate()}>
        Mark read
      </Button>
    ),
  ].filter(Boolean);
  return buttons.length > 0 && <Group gap="xs">{buttons}</Group>;
}
