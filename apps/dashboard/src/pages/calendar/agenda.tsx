import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Nothing } from '../../draw/nothing';
import type { WallTime } from '../../draw/times';
import { calendarDay } from '../../ui/dates';
import classes from './calendar.module.css';
import { type CalendarEvent, type Slot, slotsOn, takesWholeDay } from './events';
import { clockOf } from './words';

export interface Shown {
  days: string[];
  events: CalendarEvent[];
  now: WallTime;
}

export function Agenda({ days, events, now, empty }: Shown & { empty: string }): ReactNode {
  const busy = days
    .map((day) => ({ day, slots: slotsOn(day, events) }))
    .filter(({ slots }) => slots.length > 0);
  if (busy.length === 0) return <Nothing>{empty}</Nothing>;
  return (
    <div className={classes.frame}>
      {busy.map(({ day, slots }) => (
        <div key={day} role="group" aria-label={calendarDay(day)} className={classes.agendaDay}>
          <div className={classes.agendaDate}>
            {day === now.day && 'Today · '}
            {calendarDay(day)}
          </div>
          {slots.map((slot) => (
            <Entry key={slot.event.key} slot={slot} />
          ))}
        </div>
      ))}
    </div>
  );
}

function Entry({ slot }: { slot: Slot }): ReactNode {
  const { title, location, calendar, tone } = slot.event;
  const isWhole = takesWholeDay(slot);
  return (
    <div className={classes.entry} data-tone={tone}>
      <div>
        <Text size="sm">{isWhole ? 'All day' : clockOf(slot.from)}</Text>
        <Text size="xs" c="dimmed">
          {!isWhole && slot.to > slot.from && clockOf(slot.to)}
        </Text>
      </div>
      <div>
        <Text size="sm" fw={560} dir="auto">
          {title}
        </Text>
        <Text size="xs" c="dimmed">
          {[location, calendar].filter(Boolean).join(' · ')}
        </Text>
      </div>
    </div>
  );
}
