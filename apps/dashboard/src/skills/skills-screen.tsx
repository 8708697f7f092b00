import { Alert, Anchor, Badge, Button, Group, Text, TextInput } from '@mantine/core';
import { useDebouncedValue, useDisclosure } from '@mantine/hooks';
import { FolderInput, Lightbulb, Plus, ScrollText, Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { useAgentName } from '../agents/use-agents';
import { api } from '../api/client';
import { usePages, useRead } from '../api/queries';
import { Empty } from '../ui/empty';
import { counted } from '../ui/format';
import { Paged } from '../ui/loaded';
import { Row, Rows } from '../ui/rows';
import { Screen } from '../ui/screen';
import { ImportDialog } from './import-dialog';
import { LEARNING } from './proposed-skill';
import { originOf, routeTo, type Skill } from './skill';

const MAX_NAMED = 3;

export function SkillsScreen(): ReactNode {
  const [isImporting, importing] = useDisclosure();
  const [typed, setTyped] = useState('');
  const [q] = useDebouncedValue(typed.trim(), 200);
  const query = usePages(['skills', 'list', q], (cursor) =>
    api.GET('/api/skills', { params: { query: { q, cursor } } }),
  );
  const actions = (
    <Group gap="xs">
      <Button variant="default" leftSection={<FolderInput size={16} />} onClick={importing.open}>
        Import
      </Button>
      <Button component={Link} href="/new-skill" leftSection={<Plus size={16} />}>
        New skill
      </Button>
    </Group>
  );
  const empty = (
    <Empty icon={ScrollText} title={q ? 'Nothing matches' : 'No skills yet'}>
      Write down how you like a thing done, or import the Agent Skills folders that you already have.
    </Empty>
  );
  return (
    <Screen
      title="Skills"
      description="Procedures that an agent reads when a task calls for one."
      action={actions}
    >
      <Proposed />
      <TextInput
        type="search"
        aria-label="Search skills"
        placeholder="Search names and descriptions"
        maxLength={200}
        leftSection={<Search size={15} />}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      <Paged query={query} empty={empty}>
        {(skills) => (
          <Rows>
            {skills.map((skill) => (
              <SkillRow key={skill.id} skill={skill} />
            ))}
          </Rows>
        )}
      </Paged>
      {isImporting && <ImportDialog onClose={importing.close} />}
    </Screen>
  );
}

function SkillRow({ skill }: { skill: Skill }): ReactNode {
  const { id, name, kind, description, problem, warnings, readers } = skill;
  const nameOf = useAgentName();
  const holders = readers.filter(({ whyNot }) => whyNot === null).map(({ agentId }) => nameOf(agentId));
  const named = holders.length > MAX_NAMED ? counted(holders.length, 'agent') : holders.join(', ');
  const reach = holders.length === 0 ? 'No agent has it' : kind !== 'own' && named;
  const badge = problem ? (
    <Badge color="red">Unreadable</Badge>
  ) : (
    warnings.length > 0 && <Badge color="yellow">Warning</Badge>
  );
  return (
    <Row href={routeTo(id)} facts={[originOf(skill, nameOf), reach]} end={badge}>
      <Text size="sm" fw={550}>
        {name}
      </Text>
      <Text size="sm" dir="auto" lineClamp={problem ? undefined : 2}>
        {problem ?? description}
      </Text>
    </Row>
  );
}

function Proposed(): ReactNode {
  const { data } = useRead(['proposals', 'of-skills'], () =>
    api.GET('/api/proposals', { params: { query: { state: 'open', plugin: LEARNING } } }),
  );
  if (!data?.items.length) return null;
  return (
    <Alert icon={<Lightbulb size={18} />}>
      Your agents propose {data.next && 'over '}
      {counted(data.items.length, 'skill')}.{' '}
      <Anchor component={Link} href={`/settings/proposals/${LEARNING}`} inherit underline="always">
        Read and decide
      </Anchor>
    </Alert>
  );
}
