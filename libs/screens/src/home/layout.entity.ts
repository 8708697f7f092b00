import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Placement } from './widgets/placements.js';

/** The table has one row, which its migration inserts. */
@Entity('home_layout')
export class Layout {
  @PrimaryColumn('text')
  id!: string;

  /** Null until the owner arranges it, as is `lock`. */
  @Column('json', { nullable: true })
  home!: Placement[] | null;

  @Column('json', { nullable: true })
  lock!: Placement[] | null;

  @Column('text', { array: true })
  hiddenGlances!: string[];

  @Column('text', { array: true })
  hiddenOffers!: string[];
}
