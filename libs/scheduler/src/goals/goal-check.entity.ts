import { Column, Entity, PrimaryColumn } from 'typeorm';

/** One look at a goal's number. Without a value, the note says why there was none. */
@Entity('goal_checks')
export class GoalCheck {
  @PrimaryColumn('uuid')
  id!: string;

  @Column('uuid')
  goalId!: string;

  @Column('timestamptz')
  checkedAt!: Date;

  @Column('double precision', { nullable: true })
  value!: number | null;

  @Column('timestamptz', { nullable: true })
  asOf!: Date | null;

  @Column('text', { nullable: true })
  note!: string | null;
}
