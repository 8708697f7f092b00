import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Decision } from './decision.js';
import type { ErrandBrief } from './errand-request.js';

export type ErrandState = 'under-way' | 'reported' | 'silent' | 'failed';

/** One unattended run, and what came of it. It outlives its conversation, so that its key stays taken. */
@Entity('errands')
export class Errand {
  @PrimaryColumn('uuid')
  id!: string;

  /** A hash of the request's, which may be too long for an index. */
  @Column('text')
  key!: string;

  @Column('text')
  series!: string;

  @Column('text')
  state!: ErrandState;

  @Column('json')
  brief!: ErrandBrief;

  /** Null when no agent could take it. */
  @Column('uuid', { nullable: true })
  runId!: string | null;

  @Column('uuid', { nullable: true })
  conversationId!: string | null;

  @Column('json', { nullable: true })
  decision!: Decision | null;

  /** Why it was silent, or why it failed. */
  @Column('text', { nullable: true })
  note!: string | null;

  @Column('uuid', { nullable: true })
  notificationId!: string | null;

  @Column('timestamptz')
  createdAt!: Date;

  @Column('timestamptz', { nullable: true })
  finishedAt!: Date | null;
}
