import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { OwnerFormats } from '#libs/plugin-sdk';

/** The table has one row, which its migration inserts. */
@Entity('profile')
export class ProfileEntity {
  @PrimaryColumn('text')
  id!: string;

  @Column('text')
  name!: string;

  @Column('text', { nullable: true })
  timezone!: string | null;

  @Column('text', { nullable: true })
  language!: string | null;

  @Column('text', { nullable: true })
  timeFormat!: OwnerFormats['time'];

  @Column('text', { nullable: true })
  dateFormat!: OwnerFormats['date'];
}
