import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('places')
export class PlaceEntity {
  @PrimaryColumn('text')
  id!: string;

  /** Postgres numbers them as they are added. */
  @Column({ type: 'integer', insert: false, update: false })
  position?: number;

  @Column('text')
  label!: string;

  @Column('text', { nullable: true })
  address!: string | null;

  @Column('text', { nullable: true })
  name!: string | null;

  @Column('double precision')
  latitude!: number;

  @Column('double precision')
  longitude!: number;

  @Column('text', { nullable: true })
  timezone!: string | null;
}
