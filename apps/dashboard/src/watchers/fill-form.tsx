import { Button, Group, Stack, Text, TextInput } from '@mantine/core';
import { modals } from '@mantine/modals';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { useSubmit } from '../api/queries';
import { Problem } from '../ui/problem';
import { problemOf, stepOf, type Target } from './steps';

interface Entry {
  target: Target;
  value: string;
  problem?: string;
}

/** One field for each finding. Those that were saved leave the form, and those that were refused stay in it. */
export function FillForm({ targets }: { targets: Target[] }): ReactNode {
  const [entries, setEntries] = useState<Entry[]>(() =>
    targets.map((target) => ({ target, value: String(target.field?.value ?? '') })),
  );
  const filled = entries.filter(({ value }) => value.trim() !== '');
  const save = useSubmit(
    () =>
      api.POST('/api/findings/act', {
        body: { steps: filled.map(({ target, value }) => stepOf(target, value)) },
      }),
    (outcomes) => {
      const refused = filled.flatMap((entry, index) => {
        const problem = outcomes[index] && problemOf(outcomes[index]);
        return problem ? { ...entry, problem } : [];
      });
      if (refused.length === 0) modals.closeAll();
      else setEntries(refused);
    },
  );
  const change = (entry: Entry, value: string): void =>
    setEntries(entries.map((other) => (other === entry ? { target: entry.target, value } : other)));

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate();
      }}
    >
      <Stack>
        {entries.map((entry) => (
          <Field
            key={`${entry.target.findingId} ${entry.target.index}`}
            entry={entry}
            isDisabled={save.isPending}
            onChange={(value) => change(entry, value)}
          />
        ))}
        {entries.length > 1 && (
          <Text size="xs" c="dimmed">
            A field that you leave empty is skipped.
          </Text>
        )}
        <Problem error={save.error} />
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={modals.closeAll}>
            Cancel
          </Button>
          <Button type="submit" disabled={filled.length === 0} loading={save.isPending}>
            Save
          </Button>
        </Group>
      </Stack>
    </form>
  );
}

interface FieldProps {
  entry: Entry;
  isDisabled: boolean;
  onChange: (value: string) => void;
}

function Field({ entry: { target, value, problem }, isDisabled, onChange }: FieldProps): ReactNode {
  const { subject, field } = target;
  if (!field) return null;
  return (
    <TextInput
      label={field.label === subject ? subject : `${subject}: ${field.label}`}
      description={field.hint}
      type={field.type}
      step={field.type === 'number' ? 'any' : undefined}
      readOnly={isDisabled}
      value={value}
      error={problem}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}
