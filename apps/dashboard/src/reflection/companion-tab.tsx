import { Card, Group, Progress, SimpleGrid, Switch, Text } from '@mantine/core';
import { Minus, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAgentName } from '../agents/use-agents';
import { api, type Schemas } from '../api/client';
import { useAction, usePages, useRead } from '../api/queries';
import { Figures } from '../ui/figures';
import { when } from '../ui/format';
import { IconButton } from '../ui/icon-button';
import { Loaded, Paged } from '../ui/loaded';
import { Row, Rows } from '../ui/rows';
import { Section } from '../ui/screen';
import { CompanionChart } from './companion-chart';
import { labelOf, percent } from './levels';

const STEP = 0.1;

export function CompanionTab(): ReactNode {
  const query = useRead(['companion'], () => api.GET('/api/companion'));
  return <Loaded query={query}>{(state) => <Companion {...state} />}</Loaded>;
}

function Companion(state: Schemas['CompanionDto']): ReactNode {
  const { mood, moodScore, restlessness, emotions, needs, lastConversationAt, isOfferedToAgents } = state;
  const offer = useAction(() =>
    api.PATCH('/api/companion', { body: { isOfferedToAgents: !isOfferedToAgents } }),
  );
  const nudge = useAction((changes: Record<string, number>) =>
    api.POST('/api/companion/nudges', { body: { changes } }),
  );
  const figures = {
    Mood: labelOf(mood),
    'Mood score': percent(moodScore),
    Restlessness: percent(restlessness),
    'You last wrote': lastConversationAt ? when(lastConversationAt) : 'Never',
  };
  return (
    <>
      <Text size="sm">
        A simulated state for hook plugins to read. It moves when you write or when it is nudged, and drifts
        back to rest. It is arithmetic: it calls no model, and nothing in Steward acts on it.
      </Text>
      <Figures figures={figures} />
      <CompanionChart />
      <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="sm">
        <Levels title="Emotions" levels={emotions} onNudge={nudge.mutate} />
        <Levels title="Needs, which follow from them" levels={needs} />
      </SimpleGrid>
      <Section title="Nudges">
        <Switch
          label="Let agents read and nudge it"
          description="For agents whose grant has companion.*. The two tools make each request a little longer."
          checked={isOfferedToAgents}
          onChange={() => offer.mutate()}
        />
        <Nudges />
      </Section>
    </>
  );
}

interface LevelsProps {
  title: string;
  levels: Record<string, number>;
  onNudge?: (changes: Record<string, number>) => void;
}

function Levels({ title, levels, onNudge }: LevelsProps): ReactNode {
  return (
    <Card py="sm">
      <Text size="xs" c="dimmed">
        {title}
      </Text>
      {Object.entries(levels).map(([name, level]) => (
        <Group key={name} gap={6} h={32} wrap="nowrap">
          <Text size="sm" w={112}>
            {labelOf(name)}
          </Text>
          <Progress aria-label={labelOf(name)} value={level * 100} flex={1} />
          <Text size="xs" c="dimmed" w={34} ta="right">
            {percent(level)}
          </Text>
          {onNudge && (
            <>
              <IconButton icon={Minus} label={`Less ${name}`} onClick={() => onNudge({ [name]: -STEP })} />
              <IconButton icon={Plus} label={`More ${name}`} onClick={() => onNudge({ [name]: STEP })} />
            </>
          )}
        </Group>
      ))}
    </Card>
  );
}

function Nudges(): ReactNode {
  const nameOf = useAgentName();
  const query = usePages(['companion', 'nudges'], (cursor) =>
    api.GET('/api/companion/nudges', { params: { query: { cursor, limit: 10 } } }),
  );
  return (
    <Paged query={query} empty={null}>
      {(nudges) => (
        <Rows>
          {nudges.map(({ id, at, by, changes, reason }) => (
            <Row key={id} facts={[`${nameOf(by)}, ${when(at)}`, reason]}>
              {Object.entries(changes)
                .map(
                  ([name, change]) =>
                    `${labelOf(name)} ${change < 0 ? '−' : '+'}${percent(Math.abs(change))}`,
                )
                .join(', ')}
            </Row>
          ))}
        </Rows>
      )}
    </Paged>
  );
}
