import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './nothing.module.css';
import { Quiet } from './quiet';
import { inUnit } from './units';

export function Nothing({ children = 'Nothing to show yet.' }: { children?: string }): ReactNode {
  return (
    <Text size="sm" c="dimmed" className={classes.blank}>
      {children}
    </Text>
  );
}

export function LeftOut({ count }: { count: number }): ReactNode {
  if (count <= 0) return null;
  return <Quiet>{inUnit(count, 'number')} more not shown.</Quiet>;
}
