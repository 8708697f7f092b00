import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Phase } from './item.entity.js';

/** One line of an item's history. None is ever changed. */
@Entity('extension_events')
export class ItemEvent {
  @PrimaryColumn('uuid')
  id!: string;

  @Column({ type: 'bigint', insert: false, update: false, select: false })
  position?: string;

  @Column('uuid')
  itemId!: string;

  @Column('text')
  phase!: Phase;

  @Column('text')
  note!: string;

  @Column('timestamptz')
  at!: Date;
}
