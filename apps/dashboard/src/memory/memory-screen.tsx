import { Button, Group, SegmentedControl, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { BookMarked, Plus, Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { usePages } from '../api/queries';
import { Empty } from '../ui/empty';
import { Paged } from '../ui/loaded';
import { Rows } from '../ui/rows';
import { Screen } from '../ui/screen';
import { openMemoryForm } from './memory-form';
import { MemoryRow } from './memory-row';

type Shown = 'all' | 'note' | 'preference';

const TYPES: { value: Shown; label: string }[] = [
  { value: 'all', label: 'All' },
  { value: 'note', label: 'Notes' },
  { value: 'preference', label: 'Preferences' },
];

export function MemoryScreen(): ReactNode {
  const [typed, setTyped] = useState('');
  const [shown, setShown] = useState<Shown>('all');
  const [q] = useDebouncedValue(typed.trim(), 200);
  const type = shown === 'all' ? undefined : shown;
  const query = usePages(['memory', q, type], (cursor) =>
    api.GET('/api/memory', { params: { query: { q, type, cursor } } }),
  );
  const add = (
    <Button leftSection={<Plus size={16} />} onClick={() => openMemoryForm()}>
      Add
    </Button>
  );
  const empty = (
    <Empty icon={BookMarked} title={q || type ? 'Nothing matches' : 'Nothing remembered yet'}>
      Tell an agent to remember something, or add it here yourself.
    </Empty>
  );
  return (
    <Screen
      title="Memory"
      description="What your agents have written down. You have the last word on all of it."
      action={add}
    >
      <Group gap="xs">
        <TextInput
          type="search"
          aria-label="Search memory"
          placeholder="Search memory"
          flex="1 1 220px"
          maxLength={500}
          leftSection={<Search size={15} />}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <SegmentedControl aria-label="Type" data={TYPES} value={shown} onChange={setShown} />
      </Group>
      <Paged query={query} empty={empty}>
        {(entries) => (
          <Rows>
            {entries.map((entry) => (
              <MemoryRow key={entry.id} entry={entry} />
            ))}
          </Rows>
        )}
      </Paged>
    </Screen>
  );
}
