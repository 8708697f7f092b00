import { Alert, Button, Group, Menu, Switch, Text } from '@mantine/core';
import { Play, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { api, byId } from '../api/client';
import { useAction, usePages, useRead } from '../api/queries';
import { askFirst } from '../ui/confirm';
import { dayAndTime, weekdayOf } from '../ui/dates';
import { Verbatim } from '../ui/literal';
import { Loaded, Paged } from '../ui/loaded';
import { MoreMenu } from '../ui/more-menu';
import { Rows } from '../ui/rows';
import { Screen, Section } from '../ui/screen';
import { openMissionForm } from './mission-form';
import { IF_MISSED, type Mission, useRunnerName } from './missions';
import { OccurrenceRow } from './occurrence-row';

export function MissionScreen({ id }: { id: string }): ReactNode {
  const query = useRead(['missions', 'one', id], () => api.GET('/api/missions/{id}', byId(id)));
  const { data: mission } = query;
  return (
    <Screen
      title={mission?.name ?? 'Mission'}
      description={mission && `${mission.inWords}, in ${mission.zone}`}
      back={{ href: '/missions', label: 'Missions' }}
    >
      <Loaded query={query}>
        {(loaded) => (
          <>
            <Controls mission={loaded} />
            <Details mission={loaded} />
            <History id={id} />
          </>
        )}
      </Loaded>
    </Screen>
  );
}

function Controls({ mission }: { mission: Mission }): ReactNode {
  const { id, name, isEnabled } = mission;
  const [, navigate] = useLocation();
  const run = useAction(() => api.POST('/api/missions/{id}/run', byId(id)));
  const toggle = useAction(() =>
    api.PATCH('/api/missions/{id}', { ...byId(id), body: { isEnabled: !isEnabled } }),
  );
  const remove = useAction(
    () => api.DELETE('/api/missions/{id}', byId(id)),
    () => navigate('/missions'),
  );
  const askToRemove = (): void =>
    askFirst({
      title: `Delete ${name}?`,
      consequence: 'Its history goes with it. To keep that, switch it off.',
      verb: 'Delete',
      onConfirm: () => remove.mutate(),
    });
  return (
    <Group mb="md" gap="xs">
      <Switch label="On" mr="auto" checked={isEnabled} onChange={() => toggle.mutate()} />
      <Button variant="default" onClick={() => openMissionForm({ mission })}>
        Edit
      </Button>
      <Button leftSection={<Play size={15} />} loading={run.isPending} onClick={() => run.mutate()}>
        Run now
      </Button>
      <MoreMenu subject={name}>
        <Menu.Item color="red" onClick={askToRemove}>
          Delete
        </Menu.Item>
      </MoreMenu>
    </Group>
  );
}

function Details({ mission }: { mission: Mission }): ReactNode {
  const { problem, nextRuns, prompt, misfirePolicy, alwaysDeliver, plugin } = mission;
  const runner = useRunnerName(mission);
  const terms = [
    runner,
    alwaysDeliver ? 'Reports every time' : 'Reports only with news',
    plugin && `From ${plugin}`,
  ];
  return (
    <>
      {problem && (
        <Alert color="yellow" py="xs" icon={<TriangleAlert size={16} />}>
          {problem}
        </Alert>
      )}
      <Section title="What the agent is told" description={terms.filter(Boolean).join(' · ')}>
        <Verbatim text={prompt} />
      </Section>
      {nextRuns.length > 0 && (
        <Section
          title="Next runs"
          description={`If Steward is down: ${IF_MISSED[misfirePolicy].toLowerCase()}.`}
        >
          <div>
            {nextRuns.map((instant) => (
              <Text key={instant} size="sm">
                {weekdayOf(instant)}, {dayAndTime(instant)}
              </Text>
            ))}
          </div>
        </Section>
      )}
    </>
  );
}

function History({ id }: { id: string }): ReactNode {
  const query = usePages(['missions', 'history', id], (cursor) =>
    api.GET('/api/missions/{id}/occurrences', { params: { path: { id }, query: { cursor } } }),
  );
  const empty = (
    <Text size="sm" c="dimmed">
      It has not been due yet.
    </Text>
  );
  return (
    <Section title="History">
      <Paged query={query} empty={empty}>
        {(occurrences) => (
          <Rows>
            {occurrences.map((occurrence) => (
              <OccurrenceRow key={occurrence.id} occurrence={occurrence} />
            ))}
          </Rows>
        )}
      </Paged>
    </Section>
  );
}
