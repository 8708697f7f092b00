import { Group, Stack, Title } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props {
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}

/** One section of Home. */
export function Part({ title, actions, children }: Props): ReactNode {
  return (
    <Stack component="section" aria-label={title} gap="xs">
      <Group gap={2} wrap="nowrap" mih={30}>
        <Title order={2} flex={1}>
          {title}
        </Title>
        {actions}
      </Group>
      {children}
    </Stack>
  );
}
