import { Anchor, Button, Group, NativeSelect, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { notifications } from '@mantine/notifications';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { type Account, useAccounts } from '../accounts/use-accounts';
import { api, type Schemas } from '../api/client';
import { useAction } from '../api/queries';
import { Loaded } from '../ui/loaded';

type Props = Pick<Schemas['TelegramDto'], 'voice'>;

export function VoiceForm({ voice }: Props): ReactNode {
  const query = useAccounts();
  return (
    <Loaded query={query}>
      {(accounts) => {
        const names = accounts.filter(canTranscribe).map(({ name }) => name);
        return names.length > 0 || voice ? <Fields voice={voice} accounts={names} /> : <NoAccount />;
      }}
    </Loaded>
  );
}

function canTranscribe({ provider }: Account): boolean {
  return provider === 'openai' || provider === 'openai-compatible';
}

function Fields({ voice, accounts }: Props & { accounts: string[] }): ReactNode {
  const form = useForm({ initialValues: voice ?? { account: '', model: 'whisper-1' } });
  const isOn = form.values.account !== '';
  const save = useAction<unknown>(
    () => (isOn ? api.PUT('/api/telegram/voice', { body: form.values }) : api.DELETE('/api/telegram/voice')),
    () => notifications.show({ message: isOn ? 'Voice notes are on.' : 'Voice notes are off.' }),
  );
  const names = new Set(voice ? [...accounts, voice.account] : accounts);
  return (
    <form onSubmit={form.onSubmit(() => save.mutate())}>
      <Group align="end" gap="xs">
        <NativeSelect
          label="Account"
          data={[{ value: '', label: 'None' }, ...names]}
          w={170}
          {...form.getInputProps('account')}
        />
        <TextInput
          label="Model"
          required
          withAsterisk={false}
          disabled={!isOn}
          maxLength={200}
          w={170}
          {...form.getInputProps('model')}
        />
        <Button type="submit" variant="default" loading={save.isPending}>
          Save
        </Button>
      </Group>
    </form>
  );
}

function NoAccount(): ReactNode {
  return (
    <Text size="sm">
      You have no such account yet. Add one under{' '}
      <Anchor component={Link} href="/settings/accounts" inherit underline="always">
        Accounts
      </Anchor>
      .
    </Text>
  );
}
