import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Update } from './update.js';

export type UpdateKind = 'message' | 'command' | 'stop' | 'press' | 'pairing';

/** An update that Telegram may now forget. Its row outlasts its handling, so that a repeat is known. */
@Entity('telegram_updates')
export class StoredUpdate {
  /** Telegram's `update_id`. */
  @PrimaryColumn('bigint')
  id!: string;

  @Column({ type: 'bigint', insert: false, update: false })
  position!: string;

  @Column('text')
  kind!: UpdateKind;

  /** Shared by the photos or files that were sent together. */
  @Column('text', { nullable: true })
  album!: string | null;

  /** Null once it has been handled. */
  @Column('json', { nullable: true })
  content!: Update | null;

  /** The job that is handling it. */
  @Column('text', { nullable: true })
  jobId!: string | null;

  @Column('timestamptz', { nullable: true })
  claimedAt!: Date | null;

  /** Counted before the work, so that one which ends in a crash counts too. */
  @Column('integer', { default: 0 })
  attempts!: number;

  @Column('timestamptz')
  receivedAt!: Date;
}
