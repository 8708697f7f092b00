import {
  Button,
  NativeSelect,
  NumberInput,
  SimpleGrid,
  Stack,
  Switch,
  TagsInput,
  Textarea,
  TextInput,
} from '@mantine/core';
import { useForm } from '@mantine/form';
import { type ReactNode, useState } from 'react';
import { useAccounts } from '../accounts/use-accounts';
import type { Schemas } from '../api/client';
import { Problem } from '../ui/problem';
import { Section } from '../ui/screen';
import { changesBetween, fieldsOf, idFrom, settingsOf } from './agent-fields';
import { GrantPicker } from './grant-picker';
import { PluginSettings } from './settings/plugin-settings';
import { usePluginSettings } from './settings/use-plugin-settings';

const ROLLOVERS = [
  { value: '3h', label: 'After 3 idle hours' },
  { value: '1d', label: 'After an idle day' },
  { value: '1w', label: 'After an idle week' },
  { value: 'never', label: 'Only when it grows too long' },
];

interface Props {
  existing?: Schemas['CreateAgentDto'];
  onSubmit: (values: Schemas['CreateAgentDto'], changes: Schemas['UpdateAgentDto']) => void;
  error: Error | null;
  isSaving: boolean;
}

export function AgentForm({ existing, onSubmit, error, isSaving }: Props): ReactNode {
  const [initialValues] = useState(() => fieldsOf(existing));
  const form = useForm({ initialValues });
  form.watch('name', ({ value, previousValue }) => {
    if (!existing && form.getValues().id === idFrom(previousValue)) form.setFieldValue('id', idFrom(value));
  });
  const accountNames = useAccounts().data?.map(({ name }) => name) ?? [];
  const accounts = [...new Set([...accountNames, initialValues.account])].filter(Boolean);
  const pluginSettings = usePluginSettings(existing?.id, form.values.tools);
  const submit = form.onSubmit((fields) => {
    const toolSettings = pluginSettings.changes;
    const changes = changesBetween(settingsOf(initialValues), settingsOf(fields));
    onSubmit({ ...settingsOf(fields), toolSettings }, { ...changes, toolSettings });
  });

  return (
    <form onSubmit={submit}>
      <Stack>
        <Section title="Who it is">
          <SimpleGrid cols={{ base: 1, xs: 3 }}>
            <TextInput label="Name" required {...form.getInputProps('name')} />
            <TextInput
              label="Id"
              required
              readOnly={existing !== undefined}
              variant={existing && 'filled'}
              {...form.getInputProps('id')}
            />
            <TextInput label="Emoji" {...form.getInputProps('avatar')} />
          </SimpleGrid>
          <TextInput
            label="Description"
            required
            placeholder="Plans the week's meals"
            {...form.getInputProps('description')}
          />
          <Textarea
            label="Instructions"
            description="How it should think and speak. {{today}} becomes the date."
            required
            autosize
            minRows={5}
            maxRows={20}
            {...form.getInputProps('persona')}
          />
        </Section>
        <Section title="What it may use" description="It cannot see or call any other tool.">
          <GrantPicker grant={form.values.tools} onChange={(tools) => form.setFieldValue('tools', tools)} />
          <TagsInput
            label="Skills"
            description="A * stands for the shared skills, and those of plugins that it is granted whole."
            {...form.getInputProps('skills')}
          />
        </Section>
        <PluginSettings {...pluginSettings} />
        <Section title="How it runs">
          <SimpleGrid cols={{ base: 1, xs: 2 }}>
            <NativeSelect
              label="Account"
              data={[{ value: '', label: 'The default account' }, ...accounts]}
              {...form.getInputProps('account')}
            />
            <TextInput label="Model" placeholder="The account's model" {...form.getInputProps('model')} />
            <NumberInput
              label="Most steps for one message"
              placeholder="40"
              min={1}
              allowDecimal={false}
              hideControls
              {...form.getInputProps('maxTurns')}
            />
            <NativeSelect label="Summarise a chat" data={ROLLOVERS} {...form.getInputProps('idleRollover')} />
            <TagsInput label="Roles" {...form.getInputProps('roles')} />
            <TagsInput
              label="Suggested first messages"
              maxTags={3}
              splitChars={[]}
              {...form.getInputProps('starters')}
            />
          </SimpleGrid>
          <Switch
            label="New chats open with this agent"
            {...form.getInputProps('default', { type: 'checkbox' })}
          />
        </Section>
        <Problem error={error} />
        <Button type="submit" w="fit-content" loading={isSaving}>
          {existing ? 'Save changes' : 'Create agent'}
        </Button>
      </Stack>
    </form>
  );
}
