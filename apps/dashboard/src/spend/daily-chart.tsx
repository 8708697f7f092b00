import { Box, Card, Group, Text, Tooltip } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Schemas } from '../api/client';
import { calendarDay } from '../ui/dates';
import { counted, dollars } from '../ui/format';

type Day = Schemas['DaySpendDto'];

const tokensOf = ({ inputTokens, outputTokens }: Day): number => inputTokens + outputTokens;

/** Bars of cost, or of tokens when no model had a price. */
export function DailyChart({ days }: { days: Day[] }): ReactNode {
  const isPriced = days.some(({ costUsd }) => costUsd > 0);
  const amountOf = (day: Day): number => (isPriced ? day.costUsd : tokensOf(day));
  const highest = Math.max(...days.map(amountOf)) || 1;
  return (
    <Card>
      <Text size="xs" c="dimmed" mb="xs">
        {isPriced ? `Cost a day, up to ${dollars(highest)}` : `Use a day, up to ${counted(highest, 'token')}`}
      </Text>
      <Group h={96} gap={3} align="end" wrap="nowrap">
        {days.map((day) => {
          const label = `${calendarDay(day.day)}: ${dollars(day.costUsd)}, ${counted(tokensOf(day), 'token')}`;
          return (
            <Tooltip key={day.day} label={label} fz="xs">
              <Box
                role="img"
                aria-label={label}
                flex={1}
                mih={3}
                h={`${(100 * amountOf(day)) / highest}%`}
                bdrs={3}
                bg={amountOf(day) > 0 ? 'pine.6' : 'var(--line)'}
              />
            </Tooltip>
          );
        })}
      </Group>
      <Group justify="space-between" mt={6} fz="xs" c="dimmed">
        <span>{days[0] && calendarDay(days[0].day)}</span>
        <span>Today</span>
      </Group>
    </Card>
  );
}
