import { Button, Group, NavLink, Stack, Text, TextInput } from '@mantine/core';
import { MapPin } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { api, type Schemas } from '../api/client';
import { useSubmit } from '../api/queries';
import { Problem } from '../ui/problem';

export type Town = Schemas['TownDto'];

/** The name leaves this machine, so it is sent when the owner asks and never as they type. */
export function TownSearch({ onPick }: { onPick: (town: Town) => void }): ReactNode {
  const [name, setName] = useState('');
  const search = useSubmit(() => api.GET('/api/places/search', { params: { query: { name } } }));
  const canSearch = name.trim().length >= 2;

  function searchOnEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
    // Enter would otherwise save the form that this is in.
    event.preventDefault();
    if (canSearch) search.mutate();
  }

  function pick(town: Town): void {
    onPick(town);
    setName('');
    search.reset();
  }

  return (
    <Stack gap={4}>
      <Group gap="xs" wrap="nowrap" align="end">
        <TextInput
          label="Find a town"
          description="Searched for at Open-Meteo."
          flex={1}
          maxLength={100}
          value={name}
          onChange={({ target }) => setName(target.value)}
          onKeyDown={searchOnEnter}
        />
        <Button
          variant="default"
          flex="none"
          disabled={!canSearch}
          loading={search.isPending}
          onClick={() => search.mutate()}
        >
          Search
        </Button>
      </Group>
      <Problem error={search.error} />
      <div aria-live="polite">
        {search.data?.length === 0 && (
          <Text size="sm" c="dimmed">
            No such town was found. Try its name alone, or a postal code.
          </Text>
        )}
        {search.data?.map((town, index) => (
          <NavLink
            key={index}
            component="button"
            type="button"
            bdrs="md"
            py={6}
            label={town.name}
            leftSection={<MapPin size={15} />}
            onClick={() => pick(town)}
          />
        ))}
      </div>
    </Stack>
  );
}
