import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A watcher's line in the ledger. It is also the lock on its findings. */
@Entity('watchers')
export class WatcherEntity {
  @PrimaryColumn('text')
  id!: string;

  @Column('text')
  owner!: string;

  @Column('boolean')
  isPaused!: boolean;

  /** Moved only when a run ends, so one that a crash cut short is still due. */
  @Column('timestamptz')
  nextDueAt!: Date;

  /** The server whose run is in progress. It counts only while that server is alive. */
  @Column('text', { nullable: true })
  runningOn!: string | null;

  @Column('timestamptz', { nullable: true })
  lastRunAt!: Date | null;

  @Column('integer', { nullable: true })
  lastDurationMs!: number | null;

  @Column('text', { nullable: true })
  lastError!: string | null;

  /** In a row. */
  @Column('integer')
  failures!: number;

  /** As `runningOn`, for a source's watch. */
  @Column('text', { nullable: true })
  watchingOn!: string | null;

  @Column('text', { nullable: true })
  watchError!: string | null;

  @Column('integer')
  wakesInHour!: number;

  @Column('timestamptz', { nullable: true })
  wakeHourEndsAt!: Date | null;
}
