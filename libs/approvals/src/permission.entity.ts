import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The owner's lasting yes to one agent using one version of one tool. */
@Entity('permissions')
export class Permission {
  @PrimaryColumn('uuid')
  id!: string;

  @Column('text')
  tool!: string;

  @Column('text')
  version!: string;

  @Column('text')
  agentId!: string;

  /** Null for every conversation. */
  @Column('uuid', { nullable: true })
  conversationId!: string | null;

  @Column('timestamptz')
  createdAt!: Date;
}
