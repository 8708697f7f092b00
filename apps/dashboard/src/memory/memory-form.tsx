import { SegmentedControl, Switch, Textarea, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { modals } from '@mantine/modals';
import type { ReactNode } from 'react';
import { api, byId } from '../api/client';
import { useSubmit } from '../api/queries';
import { DialogForm } from '../ui/dialog-form';
import { type Entry, isFromReflection } from './entry';

/** Corrects the entry, or without one adds a new one. */
export function openMemoryForm(entry?: Entry): void {
  modals.open({
    title: entry ? 'Correct this memory' : 'Add to memory',
    children: <MemoryForm entry={entry} />,
  });
}

function MemoryForm({ entry }: { entry?: Entry }): ReactNode {
  const form = useForm({
    initialValues: { type: 'Note', key: '', text: entry?.text ?? '', isShared: entry?.scope !== 'private' },
  });
  const { type, key, text, isShared } = form.values;
  const isNewPreference = type === 'Preference';
  const save = useSubmit(
    () =>
      entry
        ? api.PATCH('/api/memory/{id}', {
            ...byId(entry.id),
            body: { text, scope: isShared ? 'shared' : 'private' },
          })
        : api.POST('/api/memory', { body: { text, key: isNewPreference ? key : undefined } }),
    () => modals.closeAll(),
  );
  return (
    <DialogForm verb="Save" submit={save} form={form}>
      {!entry && (
        <SegmentedControl aria-label="Type" data={['Note', 'Preference']} {...form.getInputProps('type')} />
      )}
      {isNewPreference && (
        <TextInput
          label="About"
          description="Every agent sees a preference in every chat."
          placeholder="units"
          required
          {...form.getInputProps('key')}
        />
      )}
      <Textarea
        label={entry?.key ?? 'Text'}
        required
        autosize
        minRows={3}
        maxRows={14}
        data-autofocus
        {...form.getInputProps('text')}
      />
      {entry && entry.agentId !== 'owner' && !isFromReflection(entry) && (
        <Switch label="Share with every agent" {...form.getInputProps('isShared', { type: 'checkbox' })} />
      )}
    </DialogForm>
  );
}
