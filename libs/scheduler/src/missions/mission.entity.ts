import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Json } from '#libs/kernel';
import type { MisfirePolicy, MissionContext } from '#libs/plugin-sdk';

export interface StoredContext extends MissionContext {
  args?: Json;
}

/** A prompt that an agent is given on a schedule. */
@Entity('missions')
export class Mission {
  @PrimaryColumn('text')
  id!: string;

  @Column('text')
  name!: string;

  @Column('text')
  prompt!: string;

  @Column('text')
  cron!: string;

  /** Null follows the owner's. */
  @Column('text', { nullable: true })
  timezone!: string | null;

  @Column('text', { nullable: true })
  agentId!: string | null;

  @Column('text', { nullable: true })
  agentRole!: string | null;

  @Column('text')
  misfirePolicy!: MisfirePolicy;

  /** Only for `skip-after-deadline`. */
  @Column('integer')
  deadlineMinutes!: number;

  @Column('boolean')
  alwaysDeliver!: boolean;

  @Column('integer')
  reportMax!: number;

  @Column('json', { nullable: true })
  context!: StoredContext | null;

  /** The plugin that suggested it. It is paused while that one is not serving. */
  @Column('text', { nullable: true })
  plugin!: string | null;

  /** The agent that asked for it, which may also cancel it. */
  @Column('text', { nullable: true })
  proposedBy!: string | null;

  @Column('boolean')
  isEnabled!: boolean;

  /** The earliest slot that has no occurrence. Null while it is switched off, or found paused by a tick. */
  @Column('timestamptz', { nullable: true })
  nextAt!: Date | null;

  /** The zone in which `nextAt` was worked out. */
  @Column('text')
  nextAtZone!: string;

  @Column('timestamptz')
  createdAt!: Date;
}
