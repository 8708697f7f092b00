import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Priority } from '#libs/notifications';
import type { HookPermission } from '#libs/plugin-guest';

/** The credential of one run of one hook, and all that the plugin API knows of its caller. */
@Entity('hook_tokens')
export class HookToken {
  @PrimaryColumn('text')
  hash!: string;

  @Column('text')
  plugin!: string;

  @Column('text')
  hook!: string;

  @Column('text', { array: true })
  permissions!: HookPermission[];

  @Column('text')
  maxPriority!: Priority;

  /** The conversation that will read what the hook prints. */
  @Column('uuid', { nullable: true })
  conversationId!: string | null;

  @Column('integer')
  requests!: number;

  @Column('timestamptz')
  expiresAt!: Date;
}

export type Caller = Omit<HookToken, 'hash' | 'requests' | 'expiresAt'>;
