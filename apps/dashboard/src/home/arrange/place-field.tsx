import { Checkbox, Input, Radio, Stack } from '@mantine/core';
import { type ReactNode, useId, useState } from 'react';
import { api } from '../../api/client';
import { useRead } from '../../api/queries';
import { type Town, TownSearch } from '../../settings/town-search';
import { Loaded } from '../../ui/loaded';
import type { FieldProps } from './field-props';

const MAX_PLACES = 3;

/** The id of one of the owner's places, or a town. */
type Choice = string | Town;

export function PlaceField({ field: { label, hint, multiple }, value, onChange }: FieldProps): ReactNode {
  const name = useId();
  const query = useRead(['profile', 'places'], () => api.GET('/api/places'));
  const picked = [value ?? []].flat() as Choice[];
  // A town that is unticked keeps its row, so that it can be ticked again without a search.
  const [towns, setTowns] = useState(picked.filter((choice) => typeof choice !== 'string'));
  const isFull = multiple === true && picked.length >= MAX_PLACES;
  const isPicked = (choice: Choice): boolean => picked.some((other) => keyOf(other) === keyOf(choice));

  function toggle(choice: Choice): void {
    if (!multiple) onChange(choice);
    else if (isPicked(choice)) onChange(picked.filter((other) => keyOf(other) !== keyOf(choice)));
    else onChange([...picked, choice]);
  }

  function addTown(town: Town): void {
    setTowns([...towns.filter((other) => keyOf(other) !== keyOf(town)), town]);
    if (!isPicked(town) && !isFull) toggle(town);
  }

  const Box = multiple ? Checkbox : Radio;
  const rowOf = (choice: Choice, place: Town): ReactNode => (
    <Box
      key={keyOf(choice)}
      name={name}
      label={place.label}
      description={place.name !== place.label && place.name}
      checked={isPicked(choice)}
      disabled={isFull && !isPicked(choice)}
      onChange={() => toggle(choice)}
    />
  );
  return (
    <Input.Wrapper label={label} description={hint} labelElement="div" role="group" aria-label={label}>
      <Stack gap="xs" mt={6}>
        <Loaded query={query}>{(places) => places.map((place) => rowOf(place.id, place))}</Loaded>
        {towns.map((town) => rowOf(town, town))}
        <TownSearch onPick={addTown} />
      </Stack>
    </Input.Wrapper>
  );
}

function keyOf(choice: Choice): string {
  return typeof choice === 'string' ? choice : `${choice.latitude},${choice.longitude}`;
}
