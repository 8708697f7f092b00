import { Group, Select, Stack, Text, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { useRead } from '../api/queries';
import { dayAndTime } from '../ui/dates';

const CUSTOM = 'custom';
const DAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];

/** By the last three fields of a cron expression. */
const RHYTHMS = [
  { value: '* * *', label: 'Every day' },
  { value: '* * 1-5', label: 'Weekdays' },
  { value: '* * 6,0', label: 'Weekends' },
  ...DAYS.map((day, index) => ({ value: `* * ${(index + 1) % 7}`, label: `Every ${day}` })),
  { value: '1 * *', label: 'The first of the month' },
];

interface Props {
  cron: string;
  timezone: string | null;
  onChange: (cron: string) => void;
}

/** The usual schedules without cron, and cron for the rest. */
export function ScheduleField({ cron, timezone, onChange }: Props): ReactNode {
  const simple = simpleFormOf(cron);
  const [isCustom, setCustom] = useState(simple === undefined);
  const { rhythm, time } = simple ?? { rhythm: '* * *', time: '08:00' };
  const pick = (picked: string | null): void => {
    setCustom(picked === CUSTOM);
    if (picked && picked !== CUSTOM) onChange(cronOf(picked, time));
  };
  return (
    <Stack gap={4}>
      <Group grow align="start">
        <Select
          label="Repeats"
          data={[...RHYTHMS, { value: CUSTOM, label: 'By a cron expression' }]}
          value={isCustom ? CUSTOM : rhythm}
          allowDeselect={false}
          onChange={pick}
        />
        {isCustom ? (
          <TextInput
            key="cron"
            label="Cron"
            required
            maxLength={200}
            value={cron}
            onChange={({ target }) => onChange(target.value)}
          />
        ) : (
          <TextInput
            label="At"
            type="time"
            required
            defaultValue={time}
            onChange={({ target }) => target.value && onChange(cronOf(rhythm, target.value))}
          />
        )}
      </Group>
      <Preview cron={cron} timezone={timezone} />
    </Stack>
  );
}

function Preview({ cron: typed, timezone }: Omit<Props, 'onChange'>): ReactNode {
  const [cron] = useDebouncedValue(typed, 250);
  const { data, error } = useRead(['missions', 'preview', cron, timezone], () =>
    api.GET('/api/schedule-preview', {
      params: { query: { cron, timezone: timezone ?? undefined, count: 1 } },
    }),
  );
  const next = data?.nextRuns[0];
  return (
    <Text size="xs" c="dimmed" mih={18} aria-live="polite">
      {next ? `${data.inWords}. Next: ${dayAndTime(next)}.` : error?.message}
    </Text>
  );
}

function simpleFormOf(cron: string): { rhythm: string; time: string } | undefined {
  const [, minute = '', hour = '', rhythm] = /^(\d\d?) (\d\d?) (.+)$/.exec(cron) ?? [];
  const known = RHYTHMS.find(({ value }) => value === rhythm);
  return known && { rhythm: known.value, time: `${hour.padStart(2, '0')}:${minute.padStart(2, '0')}` };
}

function cronOf(rhythm: string, time: string): string {
  const [hour, minute] = time.split(':').map(Number);
  return `${minute} ${hour} ${rhythm}`;
}
