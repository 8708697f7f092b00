import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { ReflectionTarget } from '#libs/plugin-guest';
import type { UntrustedSource } from '#libs/plugin-sdk';

export const FACT_STATES = ['proposed', 'kept', 'discarded'] as const;

/** What a reflection proposes. Only by being kept does it become a memory. */
@Entity('reflection_facts')
export class FactEntity {
  @PrimaryColumn('uuid')
  id!: string;

  @Column('text')
  target!: ReflectionTarget;

  @Column('text')
  state!: (typeof FACT_STATES)[number];

  /** Emptied when it is kept, so that what the owner takes out of its note is left nowhere. */
  @Column('text')
  text!: string;

  @Column('text')
  category!: string;

  /** Of the words that the model proposed, which are never proposed again. */
  @Column({ type: 'text', select: false })
  fingerprint?: string;

  @Column({ type: 'tsvector', select: false })
  search?: string;

  /** Where the model says that it comes from. */
  @Column('uuid', { nullable: true })
  conversationId!: string | null;

  @Column('jsonb')
  untrusted!: UntrustedSource[];

  /** The note that it became. Deleting that note deletes this too. */
  @Column('uuid', { nullable: true })
  memoryId!: string | null;

  @Column('timestamptz')
  createdAt!: Date;
}

export type Fact = Omit<FactEntity, 'fingerprint' | 'search'>;
export type FactDraft = Pick<Fact, 'text' | 'category' | 'conversationId' | 'untrusted'>;
