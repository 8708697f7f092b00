import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Severity } from '#libs/plugin-sdk';
import type { Life } from './life.js';
import type { Found } from './result.js';

@Entity('findings')
export class FindingEntity implements Life {
  @PrimaryColumn('uuid')
  id!: string;

  @Column('text')
  watcherId!: string;

  @Column('text')
  key!: string;

  @Column('text')
  severity!: Severity;

  @Column('text', { nullable: true })
  kind!: string | null;

  @Column('text', { nullable: true })
  subjectId!: string | null;

  /** As its sentinel last put it. */
  @Column('jsonb')
  body!: Found;

  @Column('timestamptz')
  raisedAt!: Date;

  @Column('timestamptz')
  lastSeenAt!: Date;

  @Column('timestamptz', { nullable: true })
  resolvedAt!: Date | null;

  @Column('boolean')
  hasSpoken!: boolean;

  @Column('timestamptz', { nullable: true })
  quietUntil!: Date | null;

  @Column('timestamptz', { nullable: true })
  snoozedUntil!: Date | null;

  @Column('boolean')
  isDismissed!: boolean;

  /** Set while its agent is still to be woken. */
  @Column('timestamptz', { nullable: true })
  wakeAt!: Date | null;

  @Column('timestamptz', { nullable: true })
  wakeAskedAt!: Date | null;

  /** Its notification for the recap. */
  @Column('uuid', { nullable: true })
  noteId!: string | null;

  /** The approval that one of its actions raised, until that is settled. */
  @Column('uuid', { nullable: true })
  actionId!: string | null;
}

export const NO_WAKE = { wakeAt: null, wakeAskedAt: null };
