import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { DeliveryState } from '../states.js';

/** One message on one channel. */
@Entity('deliveries')
export class Delivery {
  @PrimaryColumn('uuid')
  id!: string;

  @Column({ type: 'bigint', insert: false, update: false, select: false })
  position?: string;

  @Column('uuid')
  notificationId!: string;

  @Column('text')
  channel!: string;

  @Column('boolean')
  isReply!: boolean;

  @Column('text')
  state!: DeliveryState;

  @Column('text', { nullable: true })
  note!: string | null;

  @Column('integer')
  attempts!: number;

  @Column('integer')
  partsSent!: number;

  /** The job that started it. If that job begins again, its first attempt was cut off. */
  @Column('text', { nullable: true })
  jobId!: string | null;

  /** When it is next tried or, once started, taken for abandoned. */
  @Column('timestamptz')
  dueAt!: Date;
}
