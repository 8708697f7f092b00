import { Anchor, NativeSelect, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { modals } from '@mantine/modals';
import type { ReactNode } from 'react';
import { useAccounts } from '../accounts/use-accounts';
import { api, type Schemas } from '../api/client';
import { useSubmit } from '../api/queries';
import { DialogForm } from '../ui/dialog-form';
import { when } from '../ui/format';

type Status = Schemas['EmbeddingStatusDto'];

const EXAMPLES: Record<string, string> = {
  openai: 'text-embedding-3-small',
  google: 'gemini-embedding-001',
  'openai-compatible': 'nomic-embed-text',
};

/** How memory is searched, and the way to change that. */
export function EmbeddingLine({ status }: { status: Status }): ReactNode {
  const { choice, problem, retryAt } = status;
  const open = (): string =>
    modals.open({ title: 'Search by meaning', children: <EmbeddingForm choice={choice} /> });
  return (
    <div style={{ overflowWrap: 'anywhere' }}>
      <Text size="xs" c="dimmed">
        {progressOf(status)}{' '}
        <Anchor component="button" inherit underline="always" onClick={open}>
          {choice ? 'Change the model' : 'Search by meaning too'}
        </Anchor>
      </Text>
      {problem && (
        <Text size="xs" c="red" mt={4}>
          {problem} {retryAt && `Steward tries again ${when(retryAt)}.`}
        </Text>
      )}
    </div>
  );
}

function progressOf({ choice, entries, embedded, refused }: Status): string {
  if (!choice) return 'Memory is searched by its words.';
  const rest = entries - embedded;
  const sentences = [
    `Memory is searched by words and meaning, with ${choice.model}.`,
    rest > refused && `Waiting to be embedded: ${(rest - refused).toLocaleString('en')}.`,
    refused > 0 && `Refused by the model: ${refused.toLocaleString('en')}.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

function EmbeddingForm({ choice }: Pick<Status, 'choice'>): ReactNode {
  const accounts = useAccounts().data?.filter(({ provider }) => provider in EXAMPLES) ?? [];
  const form = useForm({ initialValues: choice ?? { account: '', model: '' } });
  const { account } = form.values;
  const save = useSubmit(
    () =>
      account
        ? api.PUT('/api/memory/embeddings', { body: form.values })
        : api.DELETE('/api/memory/embeddings'),
    () => modals.closeAll(),
  );
  const names = new Set([...accounts.map(({ name }) => name), ...(choice ? [choice.account] : [])]);
  return (
    <DialogForm verb="Save" submit={save} form={form}>
      <Text size="sm">
        With an embedding model, “physician” finds a note about your doctor. Every memory and every search is
        sent to the account, and counts towards the daily cap.
      </Text>
      <NativeSelect
        label="Account"
        description="An OpenAI, Google or OpenAI-compatible one, from Settings."
        data={[{ value: '', label: 'None: words alone' }, ...names]}
        {...form.getInputProps('account')}
      />
      {account && (
        <TextInput
          label="Embedding model"
          placeholder={EXAMPLES[accounts.find(({ name }) => name === account)?.provider ?? '']}
          required
          maxLength={200}
          {...form.getInputProps('model')}
        />
      )}
    </DialogForm>
  );
}
