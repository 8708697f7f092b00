import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Json } from '#libs/kernel';
import type { SecretRule } from '#libs/plugin-sdk';

/** Only its position ever changes, so a consent cannot come to cover what the owner did not see. */
@Entity('secret_bindings')
export class Binding {
  @PrimaryColumn('uuid')
  id!: string;

  @Column('uuid')
  secretId!: string;

  /** The first binding that covers a use decides its rule. */
  @Column('integer')
  position!: number;

  @Column('text')
  kind!: string;

  @Column('json', { nullable: true })
  target!: Json;

  @Column('text')
  rule!: SecretRule;
}
