import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The table has one row, which its migration inserts. */
@Entity('screen_lock')
export class ScreenLockEntity {
  @PrimaryColumn('text')
  id!: string;

  @Column('text', { nullable: true })
  pinHash!: string | null;

  @Column('integer', { nullable: true })
  idleMinutes!: number | null;

  /** Since the last right PIN, from all browsers together. */
  @Column('integer')
  tries!: number;

  @Column('timestamptz', { nullable: true })
  nextTryAt!: Date | null;
}
