import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Priority } from '../draft.js';
import type { NotificationSettings, QuietHours, Weekday } from './settings.js';

/** The table has one row, which its migration inserts. */
@Entity('notification_settings')
export class SettingsEntity implements NotificationSettings {
  @PrimaryColumn('text')
  id!: string;

  @Column('json', { nullable: true })
  quietHours!: QuietHours | null;

  @Column('text')
  dayEnd!: string;

  @Column('text')
  recapDay!: Weekday;

  @Column('text')
  recapTime!: string;

  @Column('integer')
  cooldownMinutes!: number;

  @Column('text')
  pluginCap!: Priority;

  /** The owner's switches, by kind. A channel with none has its default. */
  @Column('jsonb')
  channels!: Record<string, boolean>;
}
