import { Button, Group, NumberInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { notifications } from '@mantine/notifications';
import type { ReactNode } from 'react';
import { api, type Schemas } from '../api/client';
import { useAction } from '../api/queries';

export function LimitsForm({ limits }: { limits: Schemas['SpendLimitsDto'] }): ReactNode {
  const form = useForm<Record<keyof typeof limits, number | string>>({ initialValues: limits });
  const { dailyUsd, dailyTokens } = form.values;
  const save = useAction(
    () =>
      api.PATCH('/api/spend/limits', {
        body: { dailyUsd: Number(dailyUsd), dailyTokens: Number(dailyTokens) },
      }),
    () => notifications.show({ message: 'Caps saved.' }),
  );
  const shared = { required: true, withAsterisk: false, allowNegative: false, hideControls: true, w: 170 };
  return (
    <form onSubmit={form.onSubmit(() => save.mutate())}>
      <Group align="end" gap="xs">
        <NumberInput
          label="Dollars a day"
          prefix="$"
          decimalScale={2}
          {...shared}
          {...form.getInputProps('dailyUsd')}
        />
        <NumberInput
          label="Unpriced tokens a day"
          thousandSeparator
          allowDecimal={false}
          {...shared}
          {...form.getInputProps('dailyTokens')}
        />
        <Button type="submit" variant="default" loading={save.isPending}>
          Save caps
        </Button>
      </Group>
    </form>
  );
}
