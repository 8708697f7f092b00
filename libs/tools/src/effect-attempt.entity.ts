import { Column, Entity, PrimaryColumn } from 'typeorm';

/** Committed before an effect is dispatched. Its key allows an action only one. */
@Entity('effect_attempts')
export class EffectAttempt {
  @PrimaryColumn('uuid')
  actionId!: string;

  @Column('text')
  envelopeHash!: string;

  @Column('timestamptz')
  startedAt!: Date;
}
