import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Space } from './space.js';

@Entity('memory_embedding')
export class EmbeddingState {
  @PrimaryColumn('boolean')
  isOnlyRow!: boolean;

  /** Null while the owner has chosen no model. */
  @Column('jsonb', { nullable: true })
  space!: Space | null;

  @Column('boolean')
  hasJob!: boolean;

  /** In a row. */
  @Column('integer')
  failures!: number;

  @Column('text', { nullable: true })
  problem!: string | null;

  @Column('timestamptz', { nullable: true })
  retryAt!: Date | null;
}
