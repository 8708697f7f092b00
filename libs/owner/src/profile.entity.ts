import { Column, Entity, PrimaryColumn } from 'typeorm';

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
}
