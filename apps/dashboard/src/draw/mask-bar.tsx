import { Button, Group, Text } from '@mantine/core';
import { Eye, EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import classes from './nothing.module.css';

/** One button in both states, so that the keyboard keeps its place. */
export function MaskBar({ isMasked, onToggle }: { isMasked: boolean; onToggle: () => void }): ReactNode {
  const Icon = isMasked ? Eye : EyeOff;
  return (
    <Group
      className={isMasked ? classes.blank : undefined}
      justify="space-between"
      wrap="nowrap"
      py={isMasked ? 'sm' : 0}
    >
      <Text size={isMasked ? 'sm' : 'xs'} c="dimmed" ta="start">
        {isMasked ? 'This is private, and stays hidden until you ask.' : 'Private'}
      </Text>
      <Button
        variant="default"
        size={isMasked ? 'xs' : 'compact-xs'}
        flex="none"
        leftSection={<Icon size={14} />}
        onClick={onToggle}
      >
        {isMasked ? 'Show' : 'Hide'}
      </Button>
    </Group>
  );
}
