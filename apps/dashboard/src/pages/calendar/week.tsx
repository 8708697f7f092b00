import { Box } from '@mantine/core';
import type { ReactNode } from 'react';
import { calendarDay } from '../../ui/dates';
import type { Shown } from './agenda';
import classes from './calendar.module.css';
import { EventChip } from './event-chip';
import { placeSlots, type Slot, slotsOn, takesWholeDay } from './events';
import type { Picking } from './month';
import { clockOf, partOf } from './words';

export function Week(props: Shown & Picking & { hours: [number, number] }): ReactNode {
  const { days, events, now, isNarrow, hours } = props;
  const [first, last] = [hours[0] * 60, hours[1] * 60];
  const columns = (isNarrow ? [props.day] : days).map((day) => ({ day, slots: slotsOn(day, events) }));
  const share = (minutes: number): string => `${(minutes / (last - first)) * 100}%`;
  // What falls outside the hours in view goes above them, with the whole days, so that nothing is missed.
  const isAbove = (slot: Slot): boolean =>
    takesWholeDay(slot) || slot.from >= last || (slot.from < first && slot.to <= first);

  return (
    <Box className={classes.frame} style={{ '--days': columns.length, '--hours': hours[1] - hours[0] }}>
      <div className={classes.heads} data-narrow={isNarrow || undefined}>
        {days.map((day) => (
          <DayHead key={day} {...props} of={day} />
        ))}
      </div>
      <div className={classes.week}>
        <span />
        {columns.map(({ day, slots }) => (
          <div
            key={day}
            className={classes.above}
            role="group"
            aria-label={`${calendarDay(day)}, outside the hours`}
          >
            {slots.filter(isAbove).map((slot) => (
              <EventChip
                key={slot.event.key}
                event={slot.event}
                time={takesWholeDay(slot) ? '' : clockOf(slot.from)}
              />
            ))}
          </div>
        ))}
        <div className={classes.hours} aria-hidden>
          {Array.from({ length: hours[1] - hours[0] }, (_, index) => (
            <span key={index}>{clockOf(first + index * 60)}</span>
          ))}
        </div>
        {columns.map(({ day, slots }) => {
          const inHours = slots.filter((slot) => !isAbove(slot));
          return (
            <div key={day} className={classes.day} role="group" aria-label={calendarDay(day)}>
              {placeSlots(inHours, first, last).map(({ event, from, to, lane, lanes }) => (
                <EventChip
                  key={event.key}
                  event={event}
                  time={
                    event.start.day === day
                      ? clockOf(event.start.minute)
                      : `until ${clockOf(event.end.minute)}`
                  }
                  style={{
                    top: share(from - first),
                    height: `calc(${share(to - from)} - 2px)`,
                    left: `${(lane / lanes) * 100}%`,
                    width: `calc(${100 / lanes}% - 3px)`,
                  }}
                />
              ))}
              {day === now.day && now.minute >= first && now.minute < last && (
                <div className={classes.now} style={{ top: share(now.minute - first) }} />
              )}
            </div>
          );
        })}
      </div>
    </Box>
  );
}

function DayHead({ of, day, now, events, isNarrow, onDay }: Shown & Picking & { of: string }): ReactNode {
  const content = (
    <>
      {partOf(of, { weekday: 'short' })}
      <span className={classes.date} data-today={of === now.day || undefined}>
        {Number(of.slice(8))}
      </span>
    </>
  );
  if (!isNarrow) return <div className={classes.head}>{content}</div>;
  const tone = slotsOn(of, events)[0]?.event.tone;
  return (
    <button
      type="button"
      className={classes.head}
      aria-label={calendarDay(of)}
      aria-pressed={of === day}
      onClick={() => onDay(of)}
    >
      {content}
      <span className={classes.dot} data-tone={tone} />
    </button>
  );
}
