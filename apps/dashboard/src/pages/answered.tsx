import { Skeleton, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { ApiError } from '../api/client';
import { MaskBar } from '../draw/mask-bar';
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

export function Mask({ answer: { sensitive, isMasked } }: { answer: Answer }): ReactNode {
  const { shown } = usePage();
  if (!sensitive) return null;
  return (
    <MaskBar
      isMasked={isMasked}
      onToggle={() => (isMasked ? shown.add(sensitive) : shown.delete(sensitive))}
    />
  );
}
