import type { ReactNode } from 'react';
import { calendarDay } from '../../ui/dates';
import { counted } from '../../ui/format';
import { Agenda, type Shown } from './agenda';
import classes from './calendar.module.css';
import { slotsOn } from './events';
import { partOf } from './words';

const MAX_IN_CELL = 3;

export interface Picking {
  /** The day that is picked. */
  day: string;
  onDay: (day: string) => void;
  isNarrow: boolean;
}

/** A cell has room for little, so the picked day is listed in full underneath. */
export function Month({ days, events, now, day: picked, onDay, isNarrow }: Shown & Picking): ReactNode {
  return (
    <>
      <div className={`${classes.frame} ${classes.month}`} data-narrow={isNarrow || undefined}>
        {days.slice(0, 7).map((day) => (
          <div key={day} className={classes.weekday} aria-hidden>
            {partOf(day, { weekday: 'short' })}
          </div>
        ))}
        {days.map((day) => {
          const slots = slotsOn(day, events);
          return (
            <button
              key={day}
              type="button"
              className={classes.cell}
              aria-label={`${calendarDay(day)}, ${counted(slots.length, 'event')}`}
              aria-pressed={day === picked}
              data-outside={day.slice(0, 7) !== picked.slice(0, 7) || undefined}
              onClick={() => onDay(day)}
            >
              <span className={classes.date} data-today={day === now.day || undefined}>
                {Number(day.slice(8))}
              </span>
              <span className={classes.marks}>
                {slots.slice(0, MAX_IN_CELL).map(({ event }) => (
                  <span
                    key={event.key}
                    className={isNarrow ? classes.dot : classes.chip}
                    data-tone={event.tone}
                  >
                    {!isNarrow && event.title}
                  </span>
                ))}
                {!isNarrow && slots.length > MAX_IN_CELL && `${slots.length - MAX_IN_CELL} more`}
              </span>
            </button>
          );
        })}
      </div>
      <Agenda days={[picked]} events={events} now={now} empty={`Nothing on ${calendarDay(picked)}.`} />
    </>
  );
}
