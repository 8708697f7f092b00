import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { ReflectionTarget } from '#libs/plugin-guest';

export const REFLECTION_STATES = ['queued', 'running', 'done', 'skipped', 'failed'] as const;

/** One run of one target. */
@Entity('reflections')
export class Reflection {
  @PrimaryColumn('uuid')
  id!: string;

  @Column('text')
  target!: ReflectionTarget;

  @Column('text')
  trigger!: 'schedule' | 'owner';

  @Column('text')
  state!: (typeof REFLECTION_STATES)[number];

  /** Of the worker that last took it up. One whose lease has been replaced can write nothing. */
  @Column('uuid', { nullable: true })
  lease!: string | null;

  /** How many it has read so far. */
  @Column('integer')
  exchanges!: number;

  /** How many it has proposed so far. */
  @Column('integer')
  facts!: number;

  /** Memories, one for each model call. */
  @Column('uuid', { array: true })
  summaryIds!: string[];

  @Column('text', { nullable: true })
  problem!: string | null;

  @Column('timestamptz')
  createdAt!: Date;

  @Column('timestamptz', { nullable: true })
  finishedAt!: Date | null;
}
