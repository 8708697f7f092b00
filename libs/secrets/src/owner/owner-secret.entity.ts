import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A name that plugins can ask for. The value is in the vault. */
@Entity('owner_secrets')
export class OwnerSecret {
  @PrimaryColumn('uuid')
  id!: string;

  @Column('text')
  name!: string;

  @Column('uuid')
  valueId!: string;

  /** The plugin whose tool took the value from the owner. Null when no plugin saw it. */
  @Column('text', { nullable: true })
  storedBy!: string | null;

  @Column('timestamptz')
  storedAt!: Date;
}
