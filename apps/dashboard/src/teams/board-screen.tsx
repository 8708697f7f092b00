import { Card, Group, NativeSelect, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { AgentAvatar } from '../agents/agent-avatar';
import { useAgentName } from '../agents/use-agents';
import { api } from '../api/client';
import { usePages } from '../api/queries';
import { when } from '../ui/format';
import { Paged } from '../ui/loaded';
import { Screen } from '../ui/screen';
import classes from './teams.module.css';
import { STATE_LABELS, type Unit, UnitActivity } from './unit-status';
import { useGroup, useGroups } from './use-groups';

const COLUMNS: Unit['state'][][] = [['assigned'], ['blocked'], ['review'], ['done', 'cancelled']];
const PAGE_SIZE = 10;

export function BoardScreen({ groupId }: { groupId?: string }): ReactNode {
  const [, navigate] = useLocation();
  const { data: groups = [] } = useGroups();
  const filter = groups.length > 0 && (
    <NativeSelect
      aria-label="Group"
      maw={180}
      data={[
        { value: '', label: 'All groups' },
        ...groups.map(({ id, name }) => ({ value: id, label: name })),
      ]}
      value={groupId ?? ''}
      onChange={({ target }) => navigate(target.value ? `/work/in/${target.value}` : '/work')}
    />
  );
  return (
    <Screen
      title="Work"
      description="What the agents in your groups have handed each other."
      action={filter}
      isWide
    >
      <SimpleGrid cols={{ base: 1, xs: 2, lg: 4 }} spacing="sm">
        {COLUMNS.map((states) => (
          <Stack key={states[0]} gap="sm">
            {states.map((state) => (
              <Lane key={state} state={state} groupId={groupId} />
            ))}
          </Stack>
        ))}
      </SimpleGrid>
    </Screen>
  );
}

function Lane({ state, groupId }: { state: Unit['state']; groupId: string | undefined }): ReactNode {
  const query = usePages(['work', 'lane', state, groupId], (cursor) =>
    api.GET('/api/work', { params: { query: { state, groupId, cursor, limit: PAGE_SIZE } } }),
  );
  const empty = (
    <Text size="xs" c="dimmed" px={4}>
      Nothing
    </Text>
  );
  return (
    <Stack component="section" aria-label={STATE_LABELS[state]} className={classes.lane} gap={8}>
      <Title order={2} fz="sm" px={4}>
        {STATE_LABELS[state]}
      </Title>
      <Paged query={query} empty={empty}>
        {(units) => units.map((unit) => <UnitCard key={unit.id} unit={unit} />)}
      </Paged>
    </Stack>
  );
}

function UnitCard({ unit }: { unit: Unit }): ReactNode {
  const nameOf = useAgentName();
  const group = useGroup(unit.groupId);
  return (
    <Card component={Link} href={`/work/${unit.reference}`} className={classes.card} p="sm">
      <Stack gap={6} align="start">
        <Text size="sm" fw={550} lineClamp={3} dir="auto">
          {unit.outcome}
        </Text>
        <UnitActivity unit={unit} />
        <Group gap={6} wrap="nowrap" maw="100%">
          <AgentAvatar id={unit.assigneeId} size={20} />
          <Text size="xs" truncate>
            {nameOf(unit.assigneeId)}, for {nameOf(unit.creatorId)}
          </Text>
        </Group>
        <Text size="xs" c="dimmed">
          {[group?.name, when(unit.updatedAt)].filter(Boolean).join(' · ')}
        </Text>
      </Stack>
    </Card>
  );
}
