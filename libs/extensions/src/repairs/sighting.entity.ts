import { Column, Entity, PrimaryColumn } from 'typeorm';

/** When any server last saw one fault. Its row is the lock under which that fault's repair opens and closes. */
@Entity('sightings')
export class Sighting {
  /** The name of the check. */
  @PrimaryColumn('text')
  id!: string;

  /** Its latest repair. */
  @Column('uuid', { nullable: true })
  itemId!: string | null;

  /** The start of this spell of it. Null once it is gone. */
  @Column('timestamptz', { nullable: true })
  firstSeenAt!: Date | null;

  @Column('timestamptz')
  lastSeenAt!: Date;
}
