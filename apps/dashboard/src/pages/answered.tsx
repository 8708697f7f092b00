import { Button, Group, Skeleton, Stack, Text } from '@mantine/core';
import { Eye, EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { ApiError } from '../api/client';
import { Problem } from '../ui/problem';
import { usePage } from './page-context';
import classes from './page.module.css';
import type { Answer } from './use-answer';

interface Props {
  answer: Answer;
  /** Of the space that is held while it loads. */
  height?: number;
  children: (value: unknown) => ReactNode;
}

/** What was read once stays in view when a later read fails, so that nothing typed into it is lost. */
export function Answered({ answer, height = 72, children }: Props): ReactNode {
  const { value, error, isLoading, isBehind } = answer;
  // The shell already says when the server is out of reach.
  const isWorthSaying = !answer.isMasked && (value === undefined || error instanceof ApiError);
  return (
    <Stack gap="xs" className={classes.answered} aria-busy={isBehind}>
      <Mask answer={answer} />
      {isWorthSaying && <Problem error={error} onRetry={answer.retry} />}
      {isLoading && <Skeleton h={height} radius="lg" role="status" aria-label="Loading" />}
      {value !== undefined && children(value)}
    </Stack>
  );
}

/** One button in both states, so that the keyboard keeps its place. */
export function Mask({ answer: { sensitive, isMasked } }: { answer: Answer }): ReactNode {
  const { shown } = usePage();
  if (!sensitive) return null;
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
        onClick={() => (isMasked ? shown.add(sensitive) : shown.delete(sensitive))}
      >
        {isMasked ? 'Show' : 'Hide'}
      </Button>
    </Group>
  );
}

export function Nothing({ children = 'Nothing to show yet.' }: { children?: string }): ReactNode {
  return (
    <Text size="sm" c="dimmed" className={classes.blank}>
      {children}
    </Text>
  );
}
