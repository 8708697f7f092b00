import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { NotificationDraft, NotificationKind, Offer, Priority, Urgency } from './draft.js';
import type { NotificationState } from './states.js';

/** One message to the owner. It stands in the inbox whatever becomes of its delivery. */
@Entity('notifications')
export class Notification {
  @PrimaryColumn('uuid')
  id!: string;

  /** The order of arrival. Ids made within one millisecond have none. */
  @Column({ type: 'bigint', insert: false, update: false, select: false })
  position?: string;

  @Column('text')
  kind!: NotificationKind;

  @Column('text')
  urgency!: Urgency;

  @Column('text')
  priority!: Priority;

  @Column('text')
  title!: string;

  @Column('text', { nullable: true })
  text!: string | null;

  @Column('boolean')
  isMarkdown!: boolean;

  @Column('json', { nullable: true })
  link!: NonNullable<NotificationDraft['link']> | null;

  @Column('json')
  offers!: (Offer & { isTaken?: boolean })[];

  @Column('uuid', { array: true })
  fileIds!: string[];

  @Column('text', { nullable: true })
  ask!: string | null;

  @Column('uuid', { nullable: true })
  actionId!: string | null;

  @Column('text', { nullable: true })
  plugin!: string | null;

  @Column('text', { nullable: true })
  agentId!: string | null;

  @Column('uuid', { nullable: true })
  conversationId!: string | null;

  @Column('text', { nullable: true })
  channel!: string | null;

  @Column('text', { nullable: true })
  dedupeKey!: string | null;

  /** Held by the latest message of one sender under one key. It is unique, so racing repeats meet here. */
  @Column('text', { nullable: true })
  topic!: string | null;

  /** The plugin or agent that speaks of its own accord, and whose rate is limited. */
  @Column('text', { nullable: true })
  sender!: string | null;

  /** The messages of one batch wait together, and leave as one summary. */
  @Column('text', { nullable: true })
  batch!: string | null;

  /** The summary that carried it, whose state it shares. */
  @Column('uuid', { nullable: true })
  summaryId!: string | null;

  @Column('integer')
  repeats!: number;

  @Column('text')
  state!: NotificationState;

  /** Why it is in that state, for the owner. */
  @Column('text', { nullable: true })
  note!: string | null;

  @Column('timestamptz')
  createdAt!: Date;

  /** When the gates are next asked, while it waits. */
  @Column('timestamptz', { nullable: true })
  dueAt!: Date | null;

  @Column('timestamptz', { nullable: true })
  expiresAt!: Date | null;

  @Column('timestamptz', { nullable: true })
  releasedAt!: Date | null;

  @Column('timestamptz', { nullable: true })
  readAt!: Date | null;

  @Column('timestamptz', { nullable: true })
  doneAt!: Date | null;
}
