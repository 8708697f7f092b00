import { Button, Progress, SegmentedControl, Text } from '@mantine/core';
import { Plus, Target } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { useAgentName } from '../agents/use-agents';
import { api } from '../api/client';
import { usePages } from '../api/queries';
import { dayOf } from '../ui/dates';
import { Empty } from '../ui/empty';
import { Paged } from '../ui/loaded';
import { Row, Rows } from '../ui/rows';
import { Screen } from '../ui/screen';
import { openGoalForm } from './goal-form';
import { type Goal, GoalStatus } from './goal-status';

const VIEWS = [
  { value: 'open', label: 'Open' },
  { value: 'ended', label: 'Ended' },
] as const;

export function GoalsScreen(): ReactNode {
  const [, navigate] = useLocation();
  const [when, setWhen] = useState<'open' | 'ended'>('open');
  const query = usePages(['goals', 'list', when], (cursor) =>
    api.GET('/api/goals', { params: { query: { when, cursor } } }),
  );
  const add = (
    <Button
      leftSection={<Plus size={16} />}
      onClick={() => openGoalForm({ onSaved: ({ id }) => navigate(`/goals/${id}`) })}
    >
      New goal
    </Button>
  );
  const empty = (
    <Empty icon={Target} title={when === 'open' ? 'No goal is open' : 'None has ended yet'}>
      Add one here, or tell an agent: “I have read 3 books, and want 20 by the end of the year.”
    </Empty>
  );
  return (
    <Screen
      title="Goals"
      description="A number to reach by a date. An agent speaks up only when there is news."
      action={add}
    >
      <SegmentedControl aria-label="Show" w="fit-content" data={[...VIEWS]} value={when} onChange={setWhen} />
      <Paged query={query} empty={empty}>
        {(goals) => (
          <Rows>
            {goals.map((goal) => (
              <GoalRow key={goal.id} goal={goal} />
            ))}
          </Rows>
        )}
      </Paged>
    </Screen>
  );
}

function GoalRow({ goal }: { goal: Goal }): ReactNode {
  const { id, title, valueText, targetText, deadline, holder, progress, unmeasuredSince } = goal;
  const nameOf = useAgentName();
  const facts = [
    valueText,
    `${targetText} by ${dayOf(new Date(deadline))}`,
    nameOf(holder),
    unmeasuredSince && `not measured since ${dayOf(new Date(unmeasuredSince))}`,
  ];
  return (
    <Row href={`/goals/${id}`} facts={facts} end={<GoalStatus goal={goal} />}>
      <Text size="sm" fw={550} dir="auto" style={{ overflowWrap: 'anywhere' }}>
        {title}
      </Text>
      <Progress aria-label="Progress" value={Math.round((progress ?? 0) * 100)} size="sm" my={6} maw={320} />
    </Row>
  );
}
