import { Button, Text } from '@mantine/core';
import { Pencil, Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, byId, type Schemas } from '../api/client';
import { useAction, useRead } from '../api/queries';
import { askFirst } from '../ui/confirm';
import { IconButton } from '../ui/icon-button';
import { Loaded } from '../ui/loaded';
import { Row, Rows } from '../ui/rows';
import { openPlaceForm } from './place-form';

export function Places(): ReactNode {
  const query = useRead(['profile', 'places'], () => api.GET('/api/places'));
  return (
    <>
      <Loaded query={query}>
        {(places) =>
          places.length > 0 && (
            <Rows>
              {places.map((place) => (
                <PlaceRow key={place.id} place={place} />
              ))}
            </Rows>
          )
        }
      </Loaded>
      <Button
        variant="default"
        w="fit-content"
        leftSection={<Plus size={16} />}
        onClick={() => openPlaceForm()}
      >
        Add a place
      </Button>
    </>
  );
}

function PlaceRow({ place }: { place: Schemas['PlaceDto'] }): ReactNode {
  const { id, label, address, name, latitude, longitude, timezone } = place;
  const remove = useAction(() => api.DELETE('/api/places/{id}', byId(id)));
  const askToRemove = (): void =>
    askFirst({
      title: `Remove ${label}?`,
      consequence: 'Plugins will no longer know where it is.',
      verb: 'Remove',
      onConfirm: () => remove.mutate(),
    });
  const buttons = (
    <>
      <IconButton icon={Pencil} label={`Change ${label}`} onClick={() => openPlaceForm(place)} />
      <IconButton icon={Trash2} label={`Remove ${label}`} onClick={askToRemove} />
    </>
  );
  return (
    <Row facts={[address, name !== label && name, `${latitude}, ${longitude}`, timezone]} end={buttons}>
      <Text size="sm" fw={550} dir="auto">
        {label}
      </Text>
    </Row>
  );
}
