import { Button, NativeSelect, Select, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactNode } from 'react';
import { api, type Schemas } from '../api/client';
import { useSubmit } from '../api/queries';
import { Problem } from '../ui/problem';
import { zonesWith } from './zones';

const LANGUAGE_NAMES = new Intl.DisplayNames('en', { type: 'language' });
const COMMON_LANGUAGES =
  'ar bn cs da de el en es fa fi fr he hi hu id it ja ko nb nl pl pt pt-BR ro ru sv sw th tr uk vi zh-Hans zh-Hant'.split(
    ' ',
  );

interface Props {
  profile: Schemas['ProfileDto'];
  verb: string;
  onSaved: () => void;
}

export function ProfileForm({ profile, verb, onSaved }: Props): ReactNode {
  const form = useForm({
    initialValues: { name: profile.name, timezone: profile.timezone, language: profile.language ?? '' },
  });
  const save = useSubmit(
    () => api.PATCH('/api/profile', { body: { ...form.values, language: form.values.language || null } }),
    onSaved,
  );
  const languages = [...new Set([...COMMON_LANGUAGES, profile.language ?? 'en'])]
    .map((value) => ({ value, label: LANGUAGE_NAMES.of(value) ?? value }))
    .toSorted((a, b) => a.label.localeCompare(b.label));
  return (
    <form onSubmit={form.onSubmit(() => save.mutate())}>
      <Stack>
        <TextInput
          label="Your name"
          autoComplete="given-name"
          maxLength={80}
          {...form.getInputProps('name')}
        />
        <Select
          label="Time zone"
          searchable
          allowDeselect={false}
          data={zonesWith(profile.timezone)}
          {...form.getInputProps('timezone')}
        />
        <NativeSelect
          label="Answer me in"
          data={[{ value: '', label: 'The language that I write in' }, ...languages]}
          {...form.getInputProps('language')}
        />
        <Problem error={save.error} />
        <Button type="submit" w="fit-content" loading={save.isPending}>
          {verb}
        </Button>
      </Stack>
    </form>
  );
}
