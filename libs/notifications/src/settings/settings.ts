import type { Priority } from '../draft.js';

export const WEEKDAYS = [
  'monday',
  'tuesday',
  'wednesday',
  'thursday',
  'friday',
  'saturday',
  'sunday',
] as const;
export type Weekday = (typeof WEEKDAYS)[number];

export interface QuietHours {
  from: string;
  until: string;
}

/** Times are `HH:MM`, in the owner's zone. */
export interface NotificationSettings {
  quietHours: QuietHours | null;
  dayEnd: string;
  recapDay: Weekday;
  recapTime: string;
  cooldownMinutes: number;
  /** The highest priority that any plugin may use. */
  pluginCap: Priority;
}

/** The settings, with the zone that their times are read in. */
export interface Rules extends NotificationSettings {
  timezone: string;
}
