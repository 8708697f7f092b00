import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The owner's "Stop telling me this". */
@Entity('finding_mutes')
export class MuteEntity {
  @PrimaryColumn('uuid')
  id!: string;

  @Column('text')
  watcherId!: string;

  /** Null for the watcher's findings that have no kind. */
  @Column('text', { nullable: true })
  kind!: string | null;

  /** Null for the whole kind. */
  @Column('text', { nullable: true })
  subjectId!: string | null;

  @Column('text')
  label!: string;

  @Column('timestamptz')
  createdAt!: Date;
}

export type MuteScope = Pick<MuteEntity, 'watcherId' | 'kind' | 'subjectId'>;

/** A test of whether one of the mutes covers a finding. */
export function mutedBy(mutes: MuteScope[]): (finding: MuteScope) => boolean {
  const nameOf = ({ watcherId, kind, subjectId }: MuteScope): string =>
    JSON.stringify([watcherId, kind, subjectId]);
  const names = new Set(mutes.map(nameOf));
  return ({ watcherId, kind, subjectId }) =>
    [subjectId, null].some((subject) => names.has(nameOf({ watcherId, kind, subjectId: subject })));
}
