import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { useRead } from '../api/queries';
import { Disclosure } from '../ui/disclosure';
import { Verbatim } from '../ui/literal';
import { Loaded } from '../ui/loaded';
import { Section } from '../ui/screen';
import type { SkillDetail } from './skill';

export function References({ skill: { id, references } }: { skill: SkillDetail }): ReactNode {
  if (references.length === 0) return null;
  return (
    <Section title="References" description="An agent reads one only when it needs it.">
      <Stack gap={2}>
        {references.map(({ name, description }) => (
          <Disclosure key={name} label={description ? `${name}: ${description}` : name}>
            <ReferenceText id={id} name={name} />
          </Disclosure>
        ))}
      </Stack>
    </Section>
  );
}

function ReferenceText({ id, name }: { id: string; name: string }): ReactNode {
  const query = useRead(['skills', 'reference', id, name], () =>
    api.GET('/api/skills/{id}/reference', { params: { path: { id }, query: { name } } }),
  );
  return (
    <Loaded query={query}>{({ text }) => <Verbatim text={text.replaceAll('\r\n', '\n').trimEnd()} />}</Loaded>
  );
}
