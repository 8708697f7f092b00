import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { PolicyPayload, Proposal, ProposalProvenance, ProposalState } from '#libs/plugin-sdk';

/** Written only through `ProposalWriter`. */
@Entity('proposals')
export class ProposalEntity {
  @PrimaryColumn('uuid')
  id!: string;

  @Column('text')
  plugin!: string;

  @Column('text')
  kind!: string;

  @Column('jsonb')
  payload!: PolicyPayload;

  @Column('jsonb')
  provenance!: ProposalProvenance;

  @Column('boolean')
  untrusted!: boolean;

  @Column('text')
  state!: ProposalState;

  @Column('timestamptz')
  createdAt!: Date;

  @Column('timestamptz', { nullable: true })
  decidedAt!: Date | null;

  @Column('text', { nullable: true })
  decidedBy!: Proposal['decidedBy'];

  @Column('text', { nullable: true })
  reason!: string | null;
}

export function proposalOf(row: Omit<ProposalEntity, 'plugin' | 'kind'>): Proposal {
  return {
    id: row.id,
    kind: 'policy',
    payload: row.payload,
    provenance: row.provenance,
    untrusted: row.untrusted,
    state: row.state,
    createdAt: row.createdAt.toISOString(),
    decidedAt: row.decidedAt?.toISOString() ?? null,
    decidedBy: row.decidedBy,
    reason: row.reason,
  };
}
