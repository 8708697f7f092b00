import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { ReflectionTarget } from '#libs/plugin-guest';

/** There is one for each target. Its row is the lock under which a reflection of that target is started. */
@Entity('reflection_schedules')
export class ReflectionSchedule {
  @PrimaryColumn('text')
  id!: ReflectionTarget;

  /** In the owner's zone. */
  @Column('text')
  cron!: string;

  /** Null for the default account. */
  @Column('text', { nullable: true })
  account!: string | null;

  /** Null for the account's own. */
  @Column('text', { nullable: true })
  model!: string | null;

  /** Null while it is off. */
  @Column('timestamptz', { nullable: true })
  nextAt!: Date | null;

  @Column('text', { nullable: true })
  nextAtZone!: string | null;

  /** Set by its first reflection. What was said before is never read. */
  @Column('timestamptz', { nullable: true })
  readsFrom!: Date | null;
}
