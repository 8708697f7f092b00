import { Column, Entity, PrimaryColumn } from 'typeorm';

/** Its bytes are at `files/<sha256>` under the home. */
@Entity('files')
export class StoredFile {
  @PrimaryColumn('uuid')
  id!: string;

  @Column('text')
  mime!: string;

  @Column('integer')
  sizeBytes!: number;

  @Column('text')
  sha256!: string;

  @Column('timestamptz')
  createdAt!: Date;
}
