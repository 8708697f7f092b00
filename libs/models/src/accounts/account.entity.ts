import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Price, Provider } from './account.js';

@Entity('model_accounts')
export class StoredAccount {
  @PrimaryColumn('text')
  name!: string;

  @Column('text')
  provider!: Provider;

  @Column('text')
  baseUrl!: string;

  @Column('text')
  model!: string;

  @Column('uuid', { nullable: true })
  keyId!: string | null;

  @Column('jsonb', { nullable: true })
  price!: Price | null;

  @Column('boolean')
  isDefault!: boolean;
}
