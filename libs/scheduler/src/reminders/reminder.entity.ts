import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { UntrustedSource } from '#libs/plugin-sdk';

export const REMINDER_STATES = ['pending', 'fired', 'cancelled'] as const;
export type ReminderState = (typeof REMINDER_STATES)[number];

/** One message to the owner at one instant. Sending it calls no model. */
@Entity('reminders')
export class Reminder {
  @PrimaryColumn('uuid')
  id!: string;

  @Column('text')
  state!: ReminderState;

  @Column('text')
  text!: string;

  @Column('timestamptz')
  dueAt!: Date;

  /** Null for one that the owner set. */
  @Column('text', { nullable: true })
  agentId!: string | null;

  @Column('uuid', { nullable: true })
  conversationId!: string | null;

  /** What it is about, by which a plugin can tell that a reminder exists. */
  @Column('jsonb')
  context!: Record<string, string>;

  /** Whose text was in view when it was set. */
  @Column('json')
  untrusted!: UntrustedSource[];

  /** The owner chose its time, so quiet hours do not hold it. */
  @Column('boolean')
  isAskedFor!: boolean;

  @Column('uuid', { nullable: true })
  notificationId!: string | null;

  @Column('timestamptz')
  createdAt!: Date;
}
