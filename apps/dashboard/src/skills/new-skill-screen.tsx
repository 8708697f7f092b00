import { Button, SimpleGrid, Stack, Textarea, TextInput } from '@mantine/core';
import type { FormEvent, ReactNode } from 'react';
import { useLocation } from 'wouter';
import { api } from '../api/client';
import { useSubmit } from '../api/queries';
import { Problem } from '../ui/problem';
import { Screen } from '../ui/screen';
import { OwnerSelect } from './owner-select';
import { BACK, routeTo } from './skill';
import { useDraft } from './use-draft';

const BLANK = { name: '', description: '', body: '', agentId: '' };

export function NewSkillScreen(): ReactNode {
  const [, navigate] = useLocation();
  const [draft, setDraft, dropDraft] = useDraft<typeof BLANK>('new');
  const fields = draft ?? BLANK;
  const change = (changes: Partial<typeof BLANK>): void => setDraft({ ...fields, ...changes });
  const create = useSubmit(
    () => api.POST('/api/skills', { body: { ...fields, agentId: fields.agentId || undefined } }),
    ({ id }) => {
      dropDraft();
      navigate(routeTo(id));
    },
  );
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    create.mutate();
  };
  return (
    <Screen title="New skill" back={BACK}>
      <Stack component="form" onSubmit={submit}>
        <SimpleGrid cols={{ base: 1, xs: 2 }}>
          <TextInput
            label="Name"
            placeholder="plant-care"
            required
            maxLength={64}
            autoCapitalize="none"
            value={fields.name}
            onChange={({ target }) => change({ name: target.value.toLowerCase().replaceAll(' ', '-') })}
          />
          <OwnerSelect agentId={fields.agentId} onChange={(agentId) => change({ agentId })} />
        </SimpleGrid>
        <Textarea
          label="When to use it"
          description="An agent sees only this, until it loads the skill."
          required
          autosize
          maxLength={1_024}
          value={fields.description}
          onChange={({ target }) => change({ description: target.value })}
        />
        <Textarea
          label="Procedure"
          description="In Markdown."
          required
          autosize
          minRows={10}
          value={fields.body}
          onChange={({ target }) => change({ body: target.value })}
        />
        <Problem error={create.error} />
        <Button type="submit" w="fit-content" loading={create.isPending}>
          Create skill
        </Button>
      </Stack>
    </Screen>
  );
}
