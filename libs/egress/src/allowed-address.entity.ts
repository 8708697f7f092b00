import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('allowed_addresses')
export class AllowedAddress {
  @PrimaryColumn('text')
  plugin!: string;

  /** `host:port`, with the host as a URL spells it. */
  @PrimaryColumn('text')
  address!: string;

  @Column('timestamptz')
  createdAt!: Date;
}
