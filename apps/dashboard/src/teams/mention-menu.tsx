import { ActionIcon, Menu, Text } from '@mantine/core';
import { AtSign } from 'lucide-react';
import type { ReactNode } from 'react';
import { AgentAvatar } from '../agents/agent-avatar';
import type { Group } from './use-groups';

interface Props {
  members: Group['members'];
  onPick: (handle: string) => void;
}

export function MentionMenu({ members, onPick }: Props): ReactNode {
  return (
    <Menu position="top-start" shadow="md" returnFocus={false} withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <ActionIcon variant="subtle" color="gray" size={32} aria-label="Mention a member">
          <AtSign size={16} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        {members.map(({ id, handle, name }) => (
          <Menu.Item key={id} leftSection={<AgentAvatar id={id} size={20} />} onClick={() => onPick(handle)}>
            {name}{' '}
            <Text span inherit c="dimmed">
              @{handle}
            </Text>
          </Menu.Item>
        ))}
        <Menu.Item onClick={() => onPick('all')}>Everyone</Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
