import { Text, Textarea } from '@mantine/core';
import { modals } from '@mantine/modals';
import { type ReactNode, useState } from 'react';
import { api, byId } from '../api/client';
import { useSubmit } from '../api/queries';
import { DialogForm } from '../ui/dialog-form';
import type { Item } from './item';

const STOP = { verb: 'Stop', consequence: 'The run stops, and its requests for approval are withdrawn.' };

export const CANCELLING = {
  research: STOP,
  code: STOP,
  repair: { verb: 'Dismiss', consequence: 'It stays closed for as long as the fault lasts.' },
  plugin: { verb: 'Reject', consequence: 'Nothing is installed, and the agent is told your reason.' },
} satisfies Record<Item['kind'], unknown>;

export function askToCancel(item: Item): void {
  modals.open({ title: `${CANCELLING[item.kind].verb} it?`, children: <CancelForm item={item} /> });
}

function CancelForm({ item: { id, kind } }: { item: Item }): ReactNode {
  const [reason, setReason] = useState('');
  const { verb, consequence } = CANCELLING[kind];
  const cancel = useSubmit(
    () => api.POST('/api/extensions/{id}/cancel', { ...byId(id), body: { reason } }),
    () => modals.closeAll(),
  );
  return (
    <DialogForm verb={verb} submit={cancel}>
      <Text size="sm">{consequence}</Text>
      <Textarea
        label="Reason"
        data-autofocus
        autosize
        maxLength={1_000}
        value={reason}
        onChange={({ target }) => setReason(target.value)}
      />
    </DialogForm>
  );
}
