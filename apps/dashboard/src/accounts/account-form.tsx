import {
  Autocomplete,
  Button,
  Group,
  NumberInput,
  PasswordInput,
  SimpleGrid,
  Stack,
  Text,
  TextInput,
} from '@mantine/core';
import { type ReactNode, useRef } from 'react';
import { Disclosure } from '../ui/disclosure';
import { Problem } from '../ui/problem';
import { type Subject, useAccountForm } from './use-account-form';

interface Props {
  subject: Subject;
  onDone: () => void;
}

export function AccountForm({ subject: initial, onDone }: Props): ReactNode {
  const { form, subject, listModels, saveAndTest } = useAccountForm(initial, onDone);
  const { account, preset } = subject;
  const modelInput = useRef<HTMLInputElement>(null);
  const failedTest = saveAndTest.data?.ok === false && saveAndTest.data;

  return (
    <form onSubmit={form.onSubmit(() => saveAndTest.mutate())}>
      <Stack gap="sm">
        <TextInput
          label="Address"
          required
          placeholder="https://models.example.com/v1"
          {...form.getInputProps('baseUrl')}
        />
        <PasswordInput
          label="API key"
          description="Encrypted on this server, and never shown again."
          placeholder={account?.hasKey ? 'Leave empty to keep the saved key' : undefined}
          required={preset?.needsKey}
          autoComplete="off"
          {...form.getInputProps('key')}
        />
        <Group gap="xs" align="end" wrap="nowrap">
          <Autocomplete
            ref={modelInput}
            label="Model"
            required
            flex={1}
            limit={100}
            data={[...new Set(listModels.data?.models)]}
            {...form.getInputProps('model')}
          />
          <Button
            variant="default"
            loading={listModels.isPending}
            onClick={() => listModels.mutate(undefined, { onSuccess: () => modelInput.current?.focus() })}
          >
            List models
          </Button>
        </Group>
        <Disclosure label={preset ? 'Name and prices' : 'Prices'}>
          {preset && (
            <TextInput
              label="Name"
              description="What agent files call this account."
              placeholder={preset.id}
              {...form.getInputProps('name')}
            />
          )}
          <SimpleGrid cols={2}>
            <NumberInput
              label="Input price"
              prefix="$"
              allowNegative={false}
              hideControls
              {...form.getInputProps('input')}
            />
            <NumberInput
              label="Output price"
              prefix="$"
              allowNegative={false}
              hideControls
              {...form.getInputProps('output')}
            />
          </SimpleGrid>
          <Text size="xs" c="dimmed">
            For a million tokens. Needed only where Steward does not know the model's price.
          </Text>
        </Disclosure>
        <Problem error={saveAndTest.error ?? listModels.error} />
        {failedTest && (
          <Problem error={{ message: `The account is saved, but its test failed. ${failedTest.message}` }} />
        )}
        <Group gap="xs">
          <Button type="submit" loading={saveAndTest.isPending} onClick={listModels.reset}>
            Save and test
          </Button>
          {failedTest && (
            <Button variant="default" onClick={onDone}>
              Keep it as it is
            </Button>
          )}
        </Group>
      </Stack>
    </form>
  );
}
