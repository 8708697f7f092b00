import { Badge, Card, Group, Skeleton, Text } from '@mantine/core';
import { Check } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import { useAgentName } from '../agents/use-agents';
import { api, byId, type Schemas } from '../api/client';
import { useRead } from '../api/queries';
import { dayOf } from '../ui/dates';
import { Figures } from '../ui/figures';
import { when } from '../ui/format';
import { Loaded } from '../ui/loaded';
import { Problem } from '../ui/problem';
import { Screen, Section } from '../ui/screen';
import { GoalMenu, TakeReading } from './goal-actions';
import { GoalHistory } from './goal-history';
import { GoalStatus } from './goal-status';

const CHART_HEIGHT = 260;

type Detail = Schemas['GoalDetailDto'];

const GoalChart = lazy(async () => {
  const loaded = await import('./goal-chart').catch(() => undefined);
  return { default: loaded?.GoalChart ?? ChartProblem };
});

/** Its script is gone when Steward was upgraded under an open tab. */
function ChartProblem(): ReactNode {
  return <Problem error={{ message: 'The chart could not be loaded. Reload the page.' }} />;
}

export function GoalScreen({ id }: { id: string }): ReactNode {
  const query = useRead(['goals', 'detail', id], () => api.GET('/api/goals/{id}', byId(id)));
  const { data: goal } = query;
  return (
    <Screen
      title={goal?.title ?? 'Goal'}
      back={{ href: '/goals', label: 'Goals' }}
      action={goal && <GoalMenu goal={goal} />}
    >
      <Loaded query={query}>{(loaded) => <GoalDetail goal={loaded} />}</Loaded>
    </Screen>
  );
}

function GoalDetail({ goal }: { goal: Detail }): ReactNode {
  const { holder, cadence, metric, nextCheckAt, unmeasuredSince, note, milestones, points } = goal;
  const nameOf = useAgentName();
  const facts = [
    `Held by ${nameOf(holder)}`,
    `${cadence}, from ${metric ?? 'you'}`,
    nextCheckAt && `next check ${when(nextCheckAt)}`,
  ];
  const figures = {
    Latest: goal.valueText ?? 'None yet',
    Target: goal.targetText,
    Deadline: dayOf(new Date(goal.deadline)),
    Progress: `${Math.round((goal.progress ?? 0) * 100)}%`,
  };
  return (
    <>
      <Group gap="xs">
        <GoalStatus goal={goal} />
        <Text size="sm" c="dimmed">
          {facts.filter(Boolean).join(' · ')}
        </Text>
      </Group>
      {note && (
        <Text size="sm" dir="auto" style={{ overflowWrap: 'anywhere' }}>
          {unmeasuredSince && `Not measured since ${dayOf(new Date(unmeasuredSince))}. `}
          {note}
        </Text>
      )}
      <Figures figures={figures} />
      {points.length > 0 && (
        <Card component="figure" m={0} aria-label={goal.standing}>
          <Suspense fallback={<Skeleton h={CHART_HEIGHT} />}>
            <GoalChart goal={goal} height={CHART_HEIGHT} />
          </Suspense>
        </Card>
      )}
      {milestones.length > 0 && (
        <Group gap="xs">
          <Text size="sm">Milestones</Text>
          {milestones.map(({ value, text, isPassed }) => (
            <Badge
              key={value}
              color={isPassed ? 'pine' : 'gray'}
              leftSection={isPassed && <Check size={12} role="img" aria-label="Passed" />}
            >
              {text}
            </Badge>
          ))}
        </Group>
      )}
      <Section title="Checks">
        <TakeReading goal={goal} canUndo={points.length > 1} />
        <GoalHistory id={goal.id} />
      </Section>
    </>
  );
}
