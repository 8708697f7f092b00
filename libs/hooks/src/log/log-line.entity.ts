import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import type { Json } from '#libs/kernel';

/** The least serious first. */
export const LOG_LEVELS = ['debug', 'info', 'warning', 'error'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

/** A line of the step `log` is the plugin's own. The host writes the others. */
export const LOG_STEPS = ['load', 'run', 'context', 'queue', 'network', 'log'] as const;
export type LogStep = (typeof LOG_STEPS)[number];

@Entity('extension_log')
export class LogLine {
  /** Counted, since lines that are written within one millisecond have to keep their order. */
  @PrimaryGeneratedColumn('identity', { type: 'bigint', generatedIdentity: 'ALWAYS' })
  id!: string;

  @Column('text')
  plugin!: string;

  /** Its id within the plugin. */
  @Column('text', { nullable: true })
  hook!: string | null;

  @Column('text')
  step!: LogStep;

  @Column('text')
  level!: LogLevel;

  @Column('text')
  message!: string;

  @Column('json', { nullable: true })
  context!: Json;

  @Column('timestamptz')
  createdAt!: Date;
}
