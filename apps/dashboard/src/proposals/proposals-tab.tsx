import { Button, Group, SegmentedControl, Text } from '@mantine/core';
import { Lightbulb, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link, useRoute } from 'wouter';
import { api, type Schemas } from '../api/client';
import { usePages, useRead } from '../api/queries';
import { LEARNING } from '../skills/proposed-skill';
import { Empty } from '../ui/empty';
import { counted } from '../ui/format';
import { Paged } from '../ui/loaded';
import { Section } from '../ui/screen';
import { ProposalCard } from './proposal-card';

type Proposal = Schemas['ProposalDto'];

const STATES: { value: Proposal['state']; label: string }[] = [
  { value: 'open', label: 'Waiting' },
  { value: 'kept', label: 'Kept' },
  { value: 'discarded', label: 'Discarded' },
];

export function ProposalsTab(): ReactNode {
  const [state, setState] = useState<Proposal['state']>('open');
  const [, params] = useRoute('/settings/proposals/:plugin');
  const plugin = params?.plugin;
  const query = usePages(['proposals', state, plugin], (cursor) =>
    api.GET('/api/proposals', { params: { query: { state, plugin, cursor } } }),
  );
  const empty = (
    <Empty icon={Lightbulb} title={state === 'open' ? 'Nothing is waiting' : `No rule was ${state}`}>
      A plugin that notices a habit of yours can propose a rule for it, and an agent can propose a skill. You
      decide here.
    </Empty>
  );
  return (
    <>
      <Group gap="xs">
        <SegmentedControl aria-label="State" data={STATES} value={state} onChange={setState} />
        {plugin && (
          <Button component={Link} href="/settings/proposals" variant="light" rightSection={<X size={14} />}>
            Only {plugin}
          </Button>
        )}
      </Group>
      {state === 'kept' && <Effects plugin={plugin} />}
      <Paged query={query} empty={empty}>
        {(proposals) => <ByKind proposals={proposals} />}
      </Paged>
    </>
  );
}

function ByKind({ proposals }: { proposals: Proposal[] }): ReactNode {
  const groups = Map.groupBy(proposals, ({ payload }) => `${payload.plugin} ${payload.kind}`);
  return Array.from(groups, ([key, group]) => {
    const { kindLabel = '', plugin = '' } = group[0]?.payload ?? {};
    return (
      <Section
        key={key}
        title={kindLabel}
        description={`From ${plugin === LEARNING ? 'your agents' : plugin}`}
      >
        {group.map((proposal) => (
          <ProposalCard key={proposal.id} proposal={proposal} />
        ))}
      </Section>
    );
  });
}

function Effects({ plugin: only }: { plugin: string | undefined }): ReactNode {
  const { data: effects = [] } = useRead(['proposals', 'effects'], () => api.GET('/api/proposals/effects'));
  return effects.map(
    ({ plugin, applied }) =>
      applied !== null &&
      plugin === (only ?? plugin) && (
        <Text key={plugin} size="sm" c="dimmed">
          The rules of {plugin} acted {counted(applied, 'time')} in the last 7 days.
        </Text>
      ),
  );
}
