import { Alert } from '@mantine/core';
import { BookMarked } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { usePages, useRead } from '../api/queries';
import { Empty } from '../ui/empty';
import { Loaded, Paged } from '../ui/loaded';
import { Rows } from '../ui/rows';
import type { Entry } from './entry';
import { MemoryRow } from './memory-row';

const BEST_MATCHES = 20;

interface Props {
  q: string;
  type: 'note' | 'preference' | undefined;
}

/** The entries that hold every word, the newest first. */
export function Listed({ q, type }: Props): ReactNode {
  const query = usePages(['memory', 'list', q, type], (cursor) =>
    api.GET('/api/memory', { params: { query: { q, type, cursor } } }),
  );
  return (
    <Paged query={query} empty={<Nothing isFiltered={Boolean(q || type)} />}>
      {rowsOf}
    </Paged>
  );
}

export function BestMatches({ q, type }: Props): ReactNode {
  const query = useRead(['memory', 'search', q, type], () =>
    api.GET('/api/memory/search', { params: { query: { q, type, limit: BEST_MATCHES } } }),
  );
  return (
    <Loaded query={query}>
      {({ items, problem }) => (
        <>
          {problem && <Alert color="yellow">Only words were matched. {problem}</Alert>}
          {items.length > 0 ? rowsOf(items) : <Nothing isFiltered />}
        </>
      )}
    </Loaded>
  );
}

function rowsOf(entries: Entry[]): ReactNode {
  return (
    <Rows>
      {entries.map((entry) => (
        <MemoryRow key={entry.id} entry={entry} />
      ))}
    </Rows>
  );
}

function Nothing({ isFiltered }: { isFiltered: boolean }): ReactNode {
  return (
    <Empty icon={BookMarked} title={isFiltered ? 'Nothing matches' : 'Nothing remembered yet'}>
      Tell an agent to remember something, or add it here yourself.
    </Empty>
  );
}
