import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The owner's leave for one plugin to use one account, and so to read its key. */
@Entity('account_bindings')
export class AccountBinding {
  @PrimaryColumn('text')
  account!: string;

  @PrimaryColumn('text')
  plugin!: string;

  @Column('timestamptz')
  createdAt!: Date;
}
