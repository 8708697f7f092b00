import { Button, Skeleton, Stack } from '@mantine/core';
import type { UseInfiniteQueryResult, UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Problem } from './problem';

interface LoadedProps<T> {
  query: UseQueryResult<T> | UseInfiniteQueryResult<T>;
  children: (data: T) => ReactNode;
}

/** What was read once stays in view if a later read fails, so a dropped connection loses no typing. */
export function Loaded<T>({ query, children }: LoadedProps<T>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  if (query.error) return <Problem error={query.error} onRetry={query.refetch} />;
  return (
    <Stack gap="xs" role="status" aria-label="Loading">
      <Skeleton h={18} w="45%" />
      <Skeleton h={18} />
      <Skeleton h={18} w="75%" />
    </Stack>
  );
}

interface PagedProps<T> {
  query: UseInfiniteQueryResult<T[]>;
  empty: ReactNode;
  children: (items: T[]) => ReactNode;
}

export function Paged<T>({ query, empty, children }: PagedProps<T>): ReactNode {
  return (
    <>
      <Loaded query={query}>{(items) => (items.length === 0 ? empty : children(items))}</Loaded>
      <ShowMore query={query} label="Show more" />
    </>
  );
}

export function ShowMore({ query, label }: { query: UseInfiniteQueryResult; label: string }): ReactNode {
  if (!query.hasNextPage) return null;
  return (
    <Button
      variant="subtle"
      size="xs"
      fullWidth
      loading={query.isFetchingNextPage}
      onClick={() => void query.fetchNextPage()}
    >
      {label}
    </Button>
  );
}
