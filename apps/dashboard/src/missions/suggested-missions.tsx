import { Button, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { api, type Schemas } from '../api/client';
import { useAction, useRead } from '../api/queries';
import { Disclosure } from '../ui/disclosure';
import { Verbatim } from '../ui/literal';
import { Row, Rows } from '../ui/rows';
import { Section } from '../ui/screen';

export function SuggestedMissions(): ReactNode {
  const { data = [] } = useRead(['missions', 'suggested'], () => api.GET('/api/suggested-missions'));
  const open = data.filter(({ state }) => state !== 'present');
  if (open.length === 0) return null;
  return (
    <Section title="Suggested by plugins" description="None of these runs until you add it.">
      <Rows>
        {open.map((suggestion) => (
          <SuggestionRow key={`${suggestion.plugin} ${suggestion.id}`} suggestion={suggestion} />
        ))}
      </Rows>
    </Section>
  );
}

interface RowProps {
  suggestion: Schemas['SuggestionDto'];
  /** More buttons, after Add. */
  children?: ReactNode;
}

export function SuggestionRow({ suggestion, children }: RowProps): ReactNode {
  const { plugin, id, name, prompt, state, note } = suggestion;
  const add = useAction(() => api.POST('/api/suggested-missions/add', { body: { plugin, id } }));
  const button = (
    <Button
      size="xs"
      variant="default"
      aria-label={`Add ${name}`}
      disabled={state === 'skipped'}
      loading={add.isPending}
      onClick={() => add.mutate()}
    >
      Add
    </Button>
  );
  return (
    <Row
      facts={[plugin, note]}
      end={
        <>
          {button}
          {children}
        </>
      }
    >
      <Text size="sm" fw={550} dir="auto">
        {name}
      </Text>
      <Disclosure label="What the agent is told">
        <Verbatim text={prompt} />
      </Disclosure>
    </Row>
  );
}
