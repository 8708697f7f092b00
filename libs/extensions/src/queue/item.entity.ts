import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { UntrustedSource } from '#libs/plugin-sdk';

export const DELEGATION_KINDS = ['research', 'code'] as const;
export const ITEM_KINDS = [...DELEGATION_KINDS, 'repair', 'plugin'] as const;
export const PHASES = ['queued', 'running', 'proposed', 'live', 'done', 'failed', 'cancelled'] as const;

export type DelegationKind = (typeof DELEGATION_KINDS)[number];
export type ItemKind = (typeof ITEM_KINDS)[number];
export type Phase = (typeof PHASES)[number];

/** Someone still has to act: an agent, or the owner. */
export const OPEN_PHASES: Phase[] = ['queued', 'running', 'proposed'];

/** One line of the work queue. */
@Entity('extension_items')
export class Item {
  @PrimaryColumn('uuid')
  id!: string;

  @Column('text')
  kind!: ItemKind;

  @Column('text')
  phase!: Phase;

  /** Of a proposal, the plugin's name. */
  @Column('text')
  title!: string;

  /** The task, the fault, or why the plugin is proposed. */
  @Column('text')
  detail!: string;

  /** Of a delegation: the agent's last message. */
  @Column('text', { nullable: true })
  report!: string | null;

  /** Of a repair: what the owner can do. */
  @Column('text', { nullable: true })
  fix!: string | null;

  /** Of a repair: where in the dashboard they can do it. */
  @Column('text', { nullable: true })
  route!: string | null;

  /** The owner's id or an agent's. Null for a repair. */
  @Column('text', { nullable: true })
  askedBy!: string | null;

  /** The conversation in which an agent asked, which is told the outcome. */
  @Column('uuid', { nullable: true })
  askedIn!: string | null;

  /** Of a delegation: who does the work, in which run and which conversation. */
  @Column('text', { nullable: true })
  agentId!: string | null;

  @Column('uuid', { nullable: true })
  runId!: string | null;

  @Column('uuid', { nullable: true })
  conversationId!: string | null;

  /** Whose text, other than the owner's, was in view when the task, the report or the code was written. */
  @Column('json')
  untrusted!: UntrustedSource[];

  @Column('timestamptz')
  createdAt!: Date;

  @Column('timestamptz')
  updatedAt!: Date;
}

export function routeOf({ id }: Pick<Item, 'id'>): string {
  return `/extensions/${id}`;
}
