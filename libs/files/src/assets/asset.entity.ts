import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The pictures are in the row, where no plugin can swap them for something else. */
@Entity('plugin_assets')
export class Asset {
  @PrimaryColumn('text')
  plugin!: string;

  @PrimaryColumn('text')
  key!: string;

  @Column('bytea', { select: false })
  small!: Buffer;

  @Column('bytea', { select: false })
  large!: Buffer;

  @Column('integer')
  bytes!: number;

  @Column('timestamptz')
  updatedAt!: Date;
}
