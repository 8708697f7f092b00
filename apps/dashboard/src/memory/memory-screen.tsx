import { Button, Group, SegmentedControl, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { Plus, Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { useRead } from '../api/queries';
import { Screen } from '../ui/screen';
import { EmbeddingLine } from './embedding-line';
import { openMemoryForm } from './memory-form';
import { BestMatches, Listed } from './memory-results';

type Shown = 'all' | 'note' | 'preference';

const TYPES: { value: Shown; label: string }[] = [
  { value: 'all', label: 'All' },
  { value: 'note', label: 'Notes' },
  { value: 'preference', label: 'Preferences' },
];

export function MemoryScreen(): ReactNode {
  const [typed, setTyped] = useState('');
  const [shown, setShown] = useState<Shown>('all');
  const [q] = useDebouncedValue(typed.trim(), 300);
  const type = shown === 'all' ? undefined : shown;
  const { data: status } = useRead(['memory', 'embeddings'], () => api.GET('/api/memory/embeddings'));
  const Results = q && status?.choice ? BestMatches : Listed;
  const add = (
    <Button leftSection={<Plus size={16} />} onClick={() => openMemoryForm()}>
      Add
    </Button>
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
      {status && <EmbeddingLine status={status} />}
      <Results q={q} type={type} />
    </Screen>
  );
}
