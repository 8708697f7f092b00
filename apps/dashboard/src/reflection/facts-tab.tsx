import { Anchor, Stack } from '@mantine/core';
import type { UseInfiniteQueryResult } from '@tanstack/react-query';
import { Lightbulb } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { api } from '../api/client';
import { usePages } from '../api/queries';
import { Empty } from '../ui/empty';
import { Paged } from '../ui/loaded';
import { Section } from '../ui/screen';
import { type Fact, FactCard } from './fact-card';
import { useOverview } from './targets';

export function FactsTab(): ReactNode {
  const isAnyOn = useOverview().data?.targets.some(({ isOn }) => isOn);
  const discarded = useFacts('discarded');
  const empty = (
    <Empty icon={Lightbulb} title="No fact is waiting">
      {isAnyOn === false && 'Reflection is off. '}
      <Anchor component={Link} href="/reflection/runs" inherit underline="always">
        Choose when it runs, or run it now
      </Anchor>
      .
    </Empty>
  );
  return (
    <>
      <Paged query={useFacts('proposed')} empty={empty}>
        {cardsOf}
      </Paged>
      {Boolean(discarded.data?.length) && (
        <Section title="Discarded" description="These are not proposed again. You can still keep one.">
          <Paged query={discarded} empty={null}>
            {cardsOf}
          </Paged>
        </Section>
      )}
    </>
  );
}

function useFacts(state: Fact['state']): UseInfiniteQueryResult<Fact[]> {
  return usePages(['reflection', 'facts', state], (cursor) =>
    api.GET('/api/reflection/facts', { params: { query: { state, cursor } } }),
  );
}

function cardsOf(facts: Fact[]): ReactNode {
  return (
    <Stack gap="xs" mb="sm">
      {facts.map((fact) => (
        <FactCard key={fact.id} fact={fact} />
      ))}
    </Stack>
  );
}
