import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Emotions } from './emotions.js';

export interface Nudge {
  /** An agent's id, or the owner's. */
  by: string;
  changes: Partial<Emotions>;
  reason: string;
}

/** The emotions just after something moved them. Between two points they only drift. */
@Entity('companion_points')
export class CompanionPoint {
  @PrimaryColumn('uuid')
  id!: string;

  /** Orders points of the same instant. */
  @Column({ type: 'bigint', insert: false })
  seq!: string;

  @Column('timestamptz')
  at!: Date;

  @Column('jsonb')
  emotions!: Emotions;

  /** Null where it was a word from the owner. */
  @Column('jsonb', { nullable: true })
  nudge!: Nudge | null;
}
