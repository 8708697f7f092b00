import { Group, Select, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { modals } from '@mantine/modals';
import type { ReactNode } from 'react';
import { api, byId, type Schemas } from '../api/client';
import { useSubmit } from '../api/queries';
import { DialogForm } from '../ui/dialog-form';
import { type Town, TownSearch } from './town-search';
import { zonesWith } from './zones';

type Place = Schemas['PlaceDto'];

/** Changes the place, or without one adds a new one. */
export function openPlaceForm(place?: Place): void {
  modals.open({
    title: place ? `Change ${place.label}` : 'Add a place',
    children: <PlaceForm place={place} />,
  });
}

function PlaceForm({ place }: { place?: Place }): ReactNode {
  const form = useForm({
    initialValues: {
      label: place?.label ?? '',
      address: place?.address ?? '',
      name: place && place.name !== place.label ? place.name : '',
      latitude: String(place?.latitude ?? ''),
      longitude: String(place?.longitude ?? ''),
      timezone: place?.timezone ?? null,
    },
    validate: { latitude: degreesProblem(90), longitude: degreesProblem(180) },
  });
  const { latitude, longitude } = form.values;
  const body = { ...form.values, latitude: degreesOf(latitude), longitude: degreesOf(longitude) };
  const save = useSubmit(
    () =>
      place ? api.PATCH('/api/places/{id}', { ...byId(place.id), body }) : api.POST('/api/places', { body }),
    () => modals.closeAll(),
  );
  const fillFrom = (town: Town): void =>
    form.setValues({
      label: form.values.label || town.label,
      name: town.name,
      latitude: String(town.latitude),
      longitude: String(town.longitude),
      timezone: town.timezone,
    });
  return (
    <DialogForm verb="Save" submit={save} form={form}>
      <TextInput
        label="Label"
        placeholder="Home"
        required
        maxLength={60}
        data-autofocus
        {...form.getInputProps('label')}
      />
      <TownSearch onPick={fillFrom} />
      <TextInput label="Address" maxLength={300} {...form.getInputProps('address')} />
      <TextInput label="Town or area" maxLength={200} {...form.getInputProps('name')} />
      <Group grow align="start">
        <TextInput label="Latitude" placeholder="38.71" required {...form.getInputProps('latitude')} />
        <TextInput label="Longitude" placeholder="-9.14" required {...form.getInputProps('longitude')} />
      </Group>
      <Select
        label="Time zone there"
        searchable
        data={zonesWith(form.values.timezone)}
        {...form.getInputProps('timezone')}
      />
    </DialogForm>
  );
}

/** People write a decimal comma, and a copy from a web page often has a typographic minus. */
function degreesOf(typed: string): number {
  return typed.trim() ? Number(typed.replace(',', '.').replace('−', '-')) : Number.NaN;
}

function degreesProblem(most: number): (typed: string) => string | null {
  return (typed) => (Math.abs(degreesOf(typed)) <= most ? null : `A number from -${most} to ${most}`);
}
