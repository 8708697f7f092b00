import { Card, SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';

export function Figures({ figures }: { figures: Record<string, string> }): ReactNode {
  const entries = Object.entries(figures);
  return (
    <SimpleGrid cols={{ base: 2, md: entries.length }} spacing="sm">
      {entries.map(([label, value]) => (
        <Card key={label} py="sm">
          <Text size="xs" c="dimmed">
            {label}
          </Text>
          <Text fz="lg" fw={620}>
            {value}
          </Text>
        </Card>
      ))}
    </SimpleGrid>
  );
}
