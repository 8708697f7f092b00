import { Group, NativeSelect } from '@mantine/core';
import type { ReactNode } from 'react';
import { api, type Schemas } from '../api/client';
import { useAction } from '../api/queries';
import { dayOf, timeOf } from '../ui/dates';

type Formats = Schemas['FormatsDto'];

const TIMES = [null, '12h', '24h'] as const;
const DATES = [null, 'short', 'long', 'iso'] as const;

/** Each choice is shown as the present moment would read in it, and is saved as soon as it is picked. */
export function FormatsForm({ profile }: { profile: Schemas['ProfileDto'] }): ReactNode {
  const { formats, timezone } = profile;
  const save = useAction((changes: Partial<Formats>) =>
    api.PATCH('/api/profile', { body: { formats: changes } }),
  );
  const now = new Date();
  return (
    <Group grow>
      <Choice
        label="Time"
        choices={TIMES}
        saved={formats.time}
        example={(time) => timeOf(now, { timezone, formats: { ...formats, time } })}
        onPick={(time) => save.mutate({ time })}
      />
      <Choice
        label="Date"
        choices={DATES}
        saved={formats.date}
        example={(date) => dayOf(now, { timezone, formats: { ...formats, date } })}
        onPick={(date) => save.mutate({ date })}
      />
    </Group>
  );
}

interface ChoiceProps<Format> {
  label: string;
  choices: readonly (Format | null)[];
  saved: Format | null;
  example: (format: Format) => string;
  onPick: (format: Format | null) => void;
}

function Choice<Format extends string>({
  label,
  choices,
  saved,
  example,
  onPick,
}: ChoiceProps<Format>): ReactNode {
  return (
    <NativeSelect
      label={label}
      data={choices.map((format) => ({ value: format ?? '', label: format ? example(format) : 'Automatic' }))}
      value={saved ?? ''}
      onChange={({ target }) => onPick(choices[target.selectedIndex] ?? null)}
    />
  );
}
