import { Anchor, Badge, Button, Menu } from '@mantine/core';
import { Plus, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { api } from '../api/client';
import { useAction } from '../api/queries';
import { askFirst } from '../ui/confirm';
import { Empty } from '../ui/empty';
import { counted } from '../ui/format';
import { Loaded } from '../ui/loaded';
import { MoreMenu } from '../ui/more-menu';
import { Row, Rows } from '../ui/rows';
import { Screen } from '../ui/screen';
import { openGroupForm } from './group-form';
import { MemberAvatars } from './member-avatars';
import { byGroup, type Group, useGroups } from './use-groups';

export function GroupsScreen(): ReactNode {
  const [, navigate] = useLocation();
  const add = (
    <Button
      leftSection={<Plus size={16} />}
      onClick={() => openGroupForm({ onSaved: ({ id }) => navigate(`/chat/${id}`) })}
    >
      New group
    </Button>
  );
  return (
    <Screen
      title="Groups"
      description="Chats with several agents, who can hand each other work."
      action={add}
    >
      <Loaded query={useGroups()}>{(groups) => <GroupList groups={groups} />}</Loaded>
    </Screen>
  );
}

function GroupList({ groups }: { groups: Group[] }): ReactNode {
  if (groups.length === 0) {
    return (
      <Empty icon={Users} title="There is no group yet">
        Put two or more agents in one. The coordinator answers you, and @ calls on any of the others.
      </Empty>
    );
  }
  return (
    <Rows>
      {groups
        .toSorted((a, b) => Number(a.isArchived) - Number(b.isArchived))
        .map((group) => (
          <GroupRow key={group.id} group={group} />
        ))}
    </Rows>
  );
}

function GroupRow({ group }: { group: Group }): ReactNode {
  const { id, name, members, openUnits, isArchived } = group;
  const archive = useAction(() => api.POST('/api/groups/{group}/archive', byGroup(id)));
  const restore = useAction(() => api.POST('/api/groups/{group}/restore', byGroup(id)));
  const askToArchive = (): void =>
    askFirst({
      title: `Archive ${name}?`,
      consequence: 'Its runs stop and its open work is cancelled. What was said is kept.',
      verb: 'Archive',
      onConfirm: () => archive.mutate(),
    });
  const end = (
    <>
      {isArchived && <Badge color="gray">Archived</Badge>}
      <MoreMenu subject={name}>
        <Menu.Item onClick={() => openGroupForm({ group })}>Edit</Menu.Item>
        <Menu.Item component={Link} href={`/work/in/${id}`}>
          See its work
        </Menu.Item>
        {isArchived ? (
          <Menu.Item onClick={() => restore.mutate()}>Restore</Menu.Item>
        ) : (
          <Menu.Item onClick={askToArchive}>Archive</Menu.Item>
        )}
      </MoreMenu>
    </>
  );
  const facts = [
    members.map((member) => member.name).join(', '),
    openUnits > 0 && counted(openUnits, 'open work unit'),
  ];
  return (
    <Row icon={<MemberAvatars group={group} />} facts={facts} end={end}>
      <Anchor component={Link} href={`/chat/${id}`} size="sm" fw={550} c="inherit" dir="auto">
        {name}
      </Anchor>
    </Row>
  );
}
