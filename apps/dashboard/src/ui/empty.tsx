import { Stack, Text, ThemeIcon } from '@mantine/core';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  icon: LucideIcon;
  title: string;
  children: ReactNode;
}

export function Empty({ icon: Icon, title, children }: Props): ReactNode {
  return (
    <Stack align="center" gap={6} py={56} ta="center">
      <ThemeIcon variant="light" size={48} radius="xl" mb={6}>
        <Icon size={22} />
      </ThemeIcon>
      <Text fw={600}>{title}</Text>
      <Text size="sm" c="dimmed" maw={380}>
        {children}
      </Text>
    </Stack>
  );
}
