import { Group, Progress, Stack, Text } from '@mantine/core';
import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ProgressComponent } from '#libs/plugin-sdk';
import { Nothing } from '../../draw/nothing';
import { inkOf } from '../../draw/tones';
import { asNumber, textOf, valueOf } from '../../draw/values';
import { fileSize } from '../../ui/format';
import type { Drawn } from '../page-context';

export function ProgressBar({ component, data }: Drawn<ProgressComponent>): ReactNode {
  const value = asNumber(valueOf(data, component.value));
  if (value === undefined) return component.empty && <Nothing>{component.empty}</Nothing>;
  const total = component.total ? asNumber(valueOf(data, component.total)) : 1;
  const share = total && total > 0 ? Math.min(Math.max(value / total, 0), 1) : 0;
  const label = textOf(data, component.label);
  const done = textOf(data, component.done);
  if (share === 1 && done) {
    return (
      <Group gap={8} wrap="nowrap" c={inkOf('good')} role="status">
        <CircleCheck size={16} style={{ flex: 'none' }} />
        <Text size="sm">{done}</Text>
      </Group>
    );
  }

  // The margin keeps 0.29 from reading as 28%, and rounding down keeps 100% for the end.
  const percent = Math.floor(share * 100 + 1e-9);
  const bytes =
    component.total && [value, total].flatMap((count) => (count === undefined ? [] : fileSize(count)));
  return (
    <Stack gap={6}>
      <Group justify="space-between" gap="0 12px">
        <Text size="sm">{label}</Text>
        <Text size="xs" c="dimmed" style={{ fontVariantNumeric: 'tabular-nums' }}>
          {bytes && `${bytes.join(' of ')} · `}
          {percent}%
        </Text>
      </Group>
      <Progress value={percent} aria-label={label || component.title || 'Progress'} />
    </Stack>
  );
}
