import { Avatar } from '@mantine/core';
import type { ReactNode } from 'react';
import { useAgent } from './use-agents';

export function AgentAvatar({ id, size }: { id: string; size: number }): ReactNode {
  const agent = useAgent(id);
  const avatar = agent?.settings?.avatar ?? '';
  const isEmoji = /\p{Extended_Pictographic}|\p{Regional_Indicator}/u.test(avatar);
  const [initial] = (agent?.name ?? id).toUpperCase();
  return (
    <Avatar
      size={size}
      radius="32%"
      color={agent?.settings?.accent ?? 'pine'}
      aria-hidden
      styles={{ placeholder: { fontSize: size * 0.48 } }}
    >
      {isEmoji ? avatar : initial}
    </Avatar>
  );
}
