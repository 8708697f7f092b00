import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { MetricDirection } from '#libs/plugin-sdk';

export const CADENCES = ['daily', 'weekly'] as const;
export type Cadence = (typeof CADENCES)[number];

export type GoalState = 'open' | 'reached' | 'missed' | 'closed';

/** A number to reach by a time, and where it stands. */
@Entity('goals')
export class Goal {
  @PrimaryColumn('uuid')
  id!: string;

  @Column('text')
  title!: string;

  /** The agent that is woken for its news, and as whom its metric is measured. */
  @Column('text')
  holder!: string;

  /** Null when the owner supplies the numbers. */
  @Column('text', { nullable: true })
  metric!: string | null;

  @Column('json')
  params!: object;

  /** The metric's unit, or else the owner's own word, such as `kg`. */
  @Column('text')
  unit!: string;

  @Column('text', { nullable: true })
  currency!: string | null;

  @Column('text')
  direction!: MetricDirection;

  @Column('double precision')
  target!: number;

  @Column('timestamptz')
  deadline!: Date;

  @Column('text')
  cadence!: Cadence;

  /** In the order in which they are met. */
  @Column('json')
  milestones!: number[];

  /** The milestones that are no longer news. */
  @Column('json')
  passed!: number[];

  @Column('text')
  state!: GoalState;

  /** Where the even pace to the target starts from. */
  @Column('double precision', { nullable: true })
  baseline!: number | null;

  @Column('timestamptz', { nullable: true })
  baselineAt!: Date | null;

  @Column('double precision', { nullable: true })
  value!: number | null;

  @Column('timestamptz', { nullable: true })
  valueAt!: Date | null;

  @Column('boolean')
  isOffTrack!: boolean;

  /** Before this, being off track is not news again. */
  @Column('timestamptz', { nullable: true })
  quietUntil!: Date | null;

  /** How many checks in a row have had no number. */
  @Column('integer')
  misses!: number;

  @Column('timestamptz', { nullable: true })
  unmeasuredSince!: Date | null;

  /** The latest check's note, or why it was closed. */
  @Column('text', { nullable: true })
  note!: string | null;

  @Column('timestamptz', { nullable: true })
  nextCheckAt!: Date | null;

  @Column('timestamptz')
  createdAt!: Date;

  @Column('timestamptz', { nullable: true })
  endedAt!: Date | null;
}
