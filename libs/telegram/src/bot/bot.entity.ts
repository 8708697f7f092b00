import { Column, Entity, PrimaryColumn } from 'typeorm';

export interface VoiceSetting {
  account: string;
  model: string;
}

/** The owner's bot. The table has at most one row, which is the lock under which updates take effect. */
@Entity('telegram_bot')
export class Bot {
  @PrimaryColumn('text')
  id!: string;

  @Column('bigint')
  botId!: string;

  @Column('text')
  username!: string;

  @Column('text')
  apiRoot!: string;

  /** In the vault. It changes with the token and with the address, and so tells a poller that it is outdated. */
  @Column('uuid')
  tokenId!: string;

  /** The server that polls. Its lease lasts for as long as its row in `nodes`. */
  @Column('text', { nullable: true })
  pollerNode!: string | null;

  /** Why the last poll failed. */
  @Column('text', { nullable: true })
  problem!: string | null;

  /** The paired user, which is also the id of their private chat. */
  @Column('bigint', { nullable: true })
  userId!: string | null;

  @Column('text', { nullable: true })
  userName!: string | null;

  @Column('text', { nullable: true })
  codeDigest!: string | null;

  @Column('timestamptz', { nullable: true })
  codeExpiresAt!: Date | null;

  @Column('integer')
  codeTriesLeft!: number;

  /** Whom the owner is talking to. Null for the default agent. */
  @Column('text', { nullable: true })
  agentId!: string | null;

  /** The conversation that each agent's next message continues. */
  @Column('json')
  conversations!: { agentId: string; conversationId: string }[];

  @Column('json', { nullable: true })
  voice!: VoiceSetting | null;
}
