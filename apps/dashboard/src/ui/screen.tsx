import { Anchor, Box, Container, Group, Stack, Tabs, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';

interface ScreenProps {
  title: string;
  description?: ReactNode;
  back?: { href: string; label: string };
  action?: ReactNode;
  isWide?: boolean;
  children: ReactNode;
}

/** The scrolling column that a screen is laid out in. */
export function Sheet({ isWide = false, children }: { isWide?: boolean; children: ReactNode }): ReactNode {
  return (
    <Box flex={1} style={{ overflowY: 'auto' }}>
      <Container size={isWide ? 1100 : 880} px={{ base: 'md', sm: 'xl' }} py={{ base: 'lg', sm: 40 }}>
        {children}
      </Container>
    </Box>
  );
}

export function Screen({ title, description, back, action, isWide, children }: ScreenProps): ReactNode {
  return (
    <Sheet isWide={isWide}>
      {back && (
        <Anchor component={Link} href={back.href} size="sm" c="dimmed" display="block" mb={6}>
          ← {back.label}
        </Anchor>
      )}
      <Group justify="space-between" wrap="nowrap">
        <Title order={1}>{title}</Title>
        <Box flex="none">{action}</Box>
      </Group>
      <Text size="sm" c="dimmed" mt={4}>
        {description}
      </Text>
      <Stack mt="lg">{children}</Stack>
    </Sheet>
  );
}

interface ScreenTabsProps {
  /** The path that a tab's id is appended to. */
  base: string;
  current: string | undefined;
  tabs: { id: string; label: string; content: ReactNode }[];
}

export function ScreenTabs({ base, current, tabs }: ScreenTabsProps): ReactNode {
  const [, navigate] = useLocation();
  const shown = tabs.find(({ id }) => id === current) ?? tabs[0];
  return (
    <Tabs value={shown?.id} onChange={(id) => navigate(`${base}/${id}`)} keepMounted={false}>
      <Tabs.List mb="lg">
        {tabs.map(({ id, label }) => (
          <Tabs.Tab key={id} value={id}>
            {label}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {tabs.map(({ id, content }) => (
        <Tabs.Panel key={id} value={id}>
          <Stack>{content}</Stack>
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}

interface SectionProps {
  title: string;
  description?: ReactNode;
  children: ReactNode;
}

export function Section({ title, description, children }: SectionProps): ReactNode {
  return (
    <Stack component="section" gap="sm" mb="sm">
      <div>
        <Title order={2}>{title}</Title>
        <Text size="sm" c="dimmed">
          {description}
        </Text>
      </div>
      {children}
    </Stack>
  );
}
