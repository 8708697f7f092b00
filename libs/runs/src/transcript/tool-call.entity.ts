import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Json } from '#libs/kernel';

/** `waiting` is for an approval, or for the effect that was approved. */
export type CallState = 'planned' | 'running' | 'waiting' | 'succeeded' | 'failed';

/** A call and its result are one row, so nothing can keep the one and lose the other. */
@Entity('tool_calls')
export class ToolCall {
  @PrimaryColumn('uuid')
  id!: string;

  @Column('uuid')
  messageId!: string;

  @Column('uuid')
  runId!: string;

  @Column('integer')
  position!: number;

  /** The model's own id for the call. */
  @Column('text')
  toolUseId!: string;

  @Column('text')
  tool!: string;

  @Column('json', { nullable: true })
  args!: Json;

  @Column('text')
  state!: CallState;

  /** What the model is told. */
  @Column('text', { nullable: true })
  result!: string | null;

  /** Kept only where `result` is cut, or the tool makes an image of it. `RecentCalls` reads it. */
  @Column('json', { nullable: true, select: false })
  output?: Json;

  @Column('uuid', { nullable: true })
  actionId!: string | null;

  @Column('timestamptz', { nullable: true })
  startedAt!: Date | null;

  @Column('timestamptz', { nullable: true })
  finishedAt!: Date | null;
}
