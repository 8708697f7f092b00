import { Column, Entity, PrimaryColumn } from 'typeorm';

/** An approval card that was raised for a binding, and the yes to it that has not been spent. */
@Entity('secret_consents')
export class Consent {
  @PrimaryColumn('uuid')
  actionId!: string;

  @Column('uuid')
  bindingId!: string;

  @Column('text')
  plugin!: string;

  /** Of the one target that an `every-time` yes is for. Null for a `first-time` yes, which lasts. */
  @Column('text', { nullable: true })
  targetHash!: string | null;

  @Column('timestamptz')
  askedAt!: Date;

  @Column('timestamptz', { nullable: true })
  givenAt!: Date | null;
}
