import { Text } from '@mantine/core';
import type { ReactNode } from 'react';

/** Small print, which takes no room when there is none. */
export function Quiet({ children }: { children: ReactNode }): ReactNode {
  if (!children) return null;
  return (
    <Text size="xs" c="dimmed" dir="auto">
      {children}
    </Text>
  );
}
