import { Column, Entity, PrimaryColumn } from 'typeorm';

export const UNIT_STATES = ['assigned', 'blocked', 'review', 'done', 'cancelled'] as const;

export type UnitState = (typeof UNIT_STATES)[number];

export interface Report {
  state: 'review' | 'blocked';
  summary: string;
  runId: string;
  /** An ISO time. */
  at: string;
}

export interface Closure {
  from: 'assigned' | 'review' | 'blocked';
  via: 'close' | 'continuation' | 'cancellation';
}

/** Work that one member of a group handed another. It changes only under the lock of the group's conversation. */
@Entity('work_units')
export class WorkUnit {
  /** The id of the tool call that assigned it, so a call that is made again finds what it made. */
  @PrimaryColumn('uuid')
  id!: string;

  @Column('text')
  reference!: string;

  @Column('uuid')
  groupId!: string;

  @Column('text')
  state!: UnitState;

  @Column('text')
  creatorId!: string;

  @Column('text')
  assigneeId!: string;

  @Column('text')
  outcome!: string;

  @Column('text')
  criteria!: string;

  @Column('text')
  context!: string;

  /** The run that the assignment started. */
  @Column('uuid')
  runId!: string;

  /** Oldest first. There are two at most: blocked, and then review. */
  @Column('json')
  reports!: Report[];

  /** The latest run of the creator's that has read the latest report. */
  @Column('uuid', { nullable: true })
  readBy!: string | null;

  /** The call that last reported on it or closed it, which a restart may make again. */
  @Column('uuid', { nullable: true })
  lastCallId!: string | null;

  @Column('text', { nullable: true })
  verdict!: string | null;

  /** Null while it is open. */
  @Column('json', { nullable: true })
  closure!: Closure | null;

  @Column('text', { nullable: true })
  follows!: string | null;

  @Column('text', { nullable: true })
  continuedBy!: string | null;

  @Column('timestamptz')
  createdAt!: Date;

  @Column('timestamptz')
  updatedAt!: Date;
}
