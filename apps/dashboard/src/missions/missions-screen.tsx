import { Badge, Button, Text } from '@mantine/core';
import { CalendarClock, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { api, type Schemas } from '../api/client';
import { usePages } from '../api/queries';
import { Empty } from '../ui/empty';
import { when } from '../ui/format';
import { Paged } from '../ui/loaded';
import { Row, Rows } from '../ui/rows';
import { Screen } from '../ui/screen';
import { openMissionForm } from './mission-form';
import { pathOf, useRunnerName } from './missions';
import { OccurrenceBadge } from './occurrence-row';
import { SuggestedMissions } from './suggested-missions';

export function MissionsScreen(): ReactNode {
  const [, navigate] = useLocation();
  const query = usePages(['missions', 'list'], (cursor) =>
    api.GET('/api/missions', { params: { query: { cursor } } }),
  );
  const add = (
    <Button
      leftSection={<Plus size={16} />}
      onClick={() => openMissionForm({ onSaved: (saved) => navigate(pathOf(saved)) })}
    >
      New mission
    </Button>
  );
  const empty = (
    <Empty icon={CalendarClock} title="No missions yet">
      Add one here, or tell an agent: “Every weekday at 7:30, check the disk and tell me if it is nearly
      full.”
    </Empty>
  );
  return (
    <Screen
      title="Missions"
      description="What your agents do on a schedule, while you are away."
      action={add}
    >
      <Paged query={query} empty={empty}>
        {(missions) => (
          <Rows>
            {missions.map((mission) => (
              <MissionRow key={mission.id} mission={mission} />
            ))}
          </Rows>
        )}
      </Paged>
      <SuggestedMissions />
    </Screen>
  );
}

function MissionRow({ mission }: { mission: Schemas['MissionDto'] }): ReactNode {
  const { name, state, inWords, nextRuns, problem, latest } = mission;
  const runner = useRunnerName(mission);
  const badge =
    state === 'on' ? (
      latest && <OccurrenceBadge state={latest.state} />
    ) : (
      <Badge color="gray">{state === 'off' ? 'Off' : 'Paused'}</Badge>
    );
  return (
    <Row
      href={pathOf(mission)}
      facts={[inWords, runner, nextRuns[0] && `next ${when(nextRuns[0])}`]}
      end={badge}
    >
      <Text size="sm" fw={550} dir="auto">
        {name}
      </Text>
      {problem && <Text size="sm">{problem}</Text>}
    </Row>
  );
}
