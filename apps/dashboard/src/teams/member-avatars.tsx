import { Avatar } from '@mantine/core';
import type { ReactNode } from 'react';
import { AgentAvatar } from '../agents/agent-avatar';
import type { Group } from './use-groups';

const SHOWN = 3;

export function MemberAvatars({ group }: { group: Group }): ReactNode {
  return (
    <Avatar.Group spacing={8}>
      {group.members.slice(0, SHOWN).map(({ id }) => (
        <AgentAvatar key={id} id={id} size={32} />
      ))}
    </Avatar.Group>
  );
}
