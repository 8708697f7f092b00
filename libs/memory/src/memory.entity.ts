import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { MemoryScope, UntrustedSource } from '#libs/plugin-sdk';

/** The audience of a shared entry. A private one's is the id of its agent. */
export const EVERY_AGENT = '*';

/** The author of reflection's entries. No agent can have this id, so none reads those that are private to it. */
export const REFLECTION_ID = 'steward:reflection';

/** A note or, when it has a key, a preference. */
@Entity('memories')
export class MemoryEntity {
  @PrimaryColumn('uuid')
  id!: string;

  @Column('text')
  kind!: string;

  @Column('text', { nullable: true })
  key!: string | null;

  @Column('text')
  text!: string;

  @Column('text')
  scope!: MemoryScope;

  @Column('text')
  agentId!: string;

  @Column('text', { nullable: true })
  conversationId!: string | null;

  @Column('text', { nullable: true })
  runId!: string | null;

  /** Whose text the agent had in view when it wrote this. */
  @Column('jsonb')
  untrusted!: UntrustedSource[];

  @Column('timestamptz')
  createdAt!: Date;

  @Column('timestamptz', { nullable: true })
  correctedAt!: Date | null;

  @Column({ type: 'tsvector', select: false })
  search?: string;

  /** Postgres derives it from the scope and the agent. */
  @Column({ type: 'text', select: false, insert: false, update: false })
  audience?: string;
}

export type MemoryEntry = Omit<MemoryEntity, 'search' | 'audience'>;
