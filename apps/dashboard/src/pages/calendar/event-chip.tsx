import { Popover, Text } from '@mantine/core';
import type { CSSProperties, ReactNode } from 'react';
import classes from './calendar.module.css';
import type { CalendarEvent } from './events';
import { spanOf } from './words';

interface Props {
  event: CalendarEvent;
  time?: string;
  /** Its place among the hours, when it has one. */
  style?: CSSProperties;
}

/** An event in little room, which opens to all that is known of it. */
export function EventChip({ event, time, style }: Props): ReactNode {
  return (
    <Popover shadow="md" width={280} position="bottom" withArrow>
      <Popover.Target>
        <button
          type="button"
          className={classes.chip}
          data-tone={event.tone}
          data-placed={style && true}
          style={style}
        >
          <b>{event.title}</b> <span>{time}</span>
        </button>
      </Popover.Target>
      <Popover.Dropdown>
        <Text size="sm" fw={600} dir="auto">
          {event.title}
        </Text>
        <Text size="sm">{spanOf(event)}</Text>
        <Text size="xs" c="dimmed" mt={2}>
          {[event.location, event.calendar].filter(Boolean).join(' · ')}
        </Text>
      </Popover.Dropdown>
    </Popover>
  );
}
