import { Button } from '@mantine/core';
import { modals } from '@mantine/modals';
import { notifications } from '@mantine/notifications';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { api } from '../api/client';
import { useAction } from '../api/queries';
import { askFirst } from '../ui/confirm';
import { FillForm } from './fill-form';
import { problemOf, stepOf } from './steps';
import type { Offer } from './use-findings';

export function OfferButton({ offer, isPrimary = false }: { offer: Offer; isPrimary?: boolean }): ReactNode {
  const { kind, label, title, route, confirm, isDanger, targets } = offer;
  const [, navigate] = useLocation();
  const body = { ids: targets.map(({ findingId }) => findingId) };
  const dismiss = useAction(() => api.POST('/api/findings/dismiss', { body }));
  const ask = useAction(
    () => api.POST('/api/findings/ask', { body }),
    ({ conversationId }) => navigate(`/chat/${conversationId}`),
  );
  const run = useAction(
    () => api.POST('/api/findings/act', { body: { steps: targets.map((target) => stepOf(target)) } }),
    ([outcome]) => {
      const problem = outcome && problemOf(outcome);
      if (problem) notifications.show({ color: 'red', message: problem, autoClose: 8_000 });
      else if (outcome?.ok) notifications.show({ message: `Done: ${label}` });
    },
  );

  const press: Record<Offer['kind'], () => void> = {
    open: () => navigate(route ?? '/'),
    ask: () => ask.mutate(),
    dismiss: () => dismiss.mutate(),
    fill: () => modals.open({ title: title ?? label, children: <FillForm targets={targets} /> }),
    run: () =>
      confirm
        ? askFirst({ title: label, consequence: confirm, verb: label, onConfirm: () => run.mutate() })
        : run.mutate(),
  };
  const quietLook = isDanger ? 'light' : 'default';
  return (
    <Button
      size="xs"
      maw="100%"
      variant={isPrimary ? 'filled' : quietLook}
      color={isDanger ? 'red' : undefined}
      loading={dismiss.isPending || ask.isPending || run.isPending}
      onClick={press[kind]}
    >
      {label}
    </Button>
  );
}
