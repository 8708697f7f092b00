import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Json } from '#libs/kernel';
import type { SecretOutcome } from '#libs/plugin-sdk';

/** One line of the use log. */
@Entity('secret_uses')
export class SecretUse {
  @PrimaryColumn('uuid')
  id!: string;

  /** Null when a plugin asked for a name that no secret had. */
  @Column('uuid', { nullable: true })
  secretId!: string | null;

  /** The name at the time. */
  @Column('text')
  secret!: string;

  @Column('text')
  plugin!: string;

  @Column('text')
  kind!: string;

  @Column('json', { nullable: true })
  target!: Json;

  @Column('text', { nullable: true })
  agentId!: string | null;

  @Column('text')
  outcome!: SecretOutcome;

  /** Why it was refused, or how it failed. */
  @Column('text', { nullable: true })
  note!: string | null;

  @Column('timestamptz')
  at!: Date;
}
