import { getPosition } from 'suncalc';
import type { ClocksBody } from '#libs/plugin-sdk';
import { wallClock } from '../time';

const DAY_MS = 86_400_000;
/** The height of the sun's centre when its rim touches the horizon, as it appears through the air. */
const SUNRISE_DEGREES = -0.27;
const DAYS: Record<number, string> = {
  [-2]: 'Two days back',
  [-1]: 'Yesterday',
  0: 'Today',
  1: 'Tomorrow',
  2: 'In two days',
};

export type Face = ClocksBody['clocks'][number];

/** The day there and the offset, both as seen from `home`: "Tomorrow" and "+5 h 30". */
export function seenFrom(home: string, zone: string, now: Date): { day: string; offset: string } {
  const here = wallClock(now, home).getTime();
  const there = wallClock(now, zone).getTime();
  const day = DAYS[Math.floor(there / DAY_MS) - Math.floor(here / DAY_MS)] ?? '';
  const minutes = Math.round(Math.abs(there - here) / 60_000);
  if (minutes === 0) return { day, offset: 'Same time' };
  const hours = `${there > here ? '+' : '−'}${Math.floor(minutes / 60)} h`;
  return { day, offset: minutes % 60 === 0 ? hours : `${hours} ${minutes % 60}` };
}

/** By the sun's height, which also holds where it does not set for months. */
export function isDaylight({ zone, latitude, longitude }: Face, now: Date): boolean {
  if (latitude !== undefined && longitude !== undefined) {
    return getPosition(now, latitude, longitude).altitude > SUNRISE_DEGREES;
  }
  const hour = wallClock(now, zone).getUTCHours();
  return hour >= 6 && hour < 18;
}
