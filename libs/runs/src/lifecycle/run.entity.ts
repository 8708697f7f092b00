import { Column, Entity, PrimaryColumn } from 'typeorm';

export type EndStatus = 'done' | 'stopped' | 'failed';
export type RunStatus = 'queued' | 'running' | 'awaiting-approval' | EndStatus;

/** An agent's work on one message. */
@Entity('runs')
export class Run {
  @PrimaryColumn('uuid')
  id!: string;

  /** Its place in line. */
  @Column({ type: 'bigint', insert: false })
  seq!: string;

  @Column('uuid')
  conversationId!: string;

  @Column('text')
  agentId!: string;

  @Column('text')
  status!: RunStatus;

  /** The name of the `RunOrigin` that waits for it. Null for a client that follows the run itself. */
  @Column('text', { nullable: true })
  origin!: string | null;

  /** It joins the transcript when the run starts, which keeps each answer next to its question. */
  @Column('text')
  input!: string;

  @Column('uuid', { array: true })
  imageIds!: string[];

  @Column('text')
  answer!: string;

  @Column('text', { nullable: true })
  problem!: string | null;

  @Column('integer')
  steps!: number;

  /** The job that is running it. Only another attempt of that job may take it over. */
  @Column('text', { nullable: true })
  jobId!: string | null;

  @Column('timestamptz')
  createdAt!: Date;

  @Column('timestamptz', { nullable: true })
  startedAt!: Date | null;

  @Column('timestamptz', { nullable: true })
  finishedAt!: Date | null;
}
