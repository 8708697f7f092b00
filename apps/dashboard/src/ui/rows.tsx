import { Box, Card, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import classes from './rows.module.css';

export function Rows({ children }: { children: ReactNode }): ReactNode {
  return <Card p={0}>{children}</Card>;
}

interface RowProps {
  href?: string;
  icon?: ReactNode;
  /** The small print under the content. Facts that are absent are left out. */
  facts: (string | false | null | undefined)[];
  end?: ReactNode;
  children: ReactNode;
}

export function Row({ href, icon, facts, end, children }: RowProps): ReactNode {
  const content = (
    <>
      {icon}
      <Box flex={1} miw={0} fz="sm">
        {children}
        <Text size="xs" c="dimmed" mt={3}>
          {facts.filter(Boolean).join(' · ')}
        </Text>
      </Box>
      <Group gap={4} wrap="nowrap" flex="none">
        {end}
      </Group>
    </>
  );
  if (!href) return <div className={classes.row}>{content}</div>;
  return (
    <Link href={href} className={classes.row}>
      {content}
    </Link>
  );
}
