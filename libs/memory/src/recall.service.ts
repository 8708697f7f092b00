import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { type FindOptionsWhere, In, IsNull, Repository } from 'typeorm';
import { searchTerms } from '#libs/database';
import { OWNER_ID } from '#libs/kernel';
import { EVERY_AGENT, MemoryEntity, type MemoryEntry } from './memory.entity.js';

export type RecalledNote = Pick<MemoryEntry, 'id' | 'text' | 'kind' | 'scope' | 'untrusted' | 'createdAt'>;
export type RecalledPreference = Pick<MemoryEntry, 'text' | 'scope' | 'untrusted'> & { key: string };

const MAX_PREFERENCES = 100;

/** An agent reads its own entries and the shared ones. The owner reads all. */
export function readableBy(agentId: string): FindOptionsWhere<MemoryEntity> {
  return agentId === OWNER_ID ? {} : { audience: In([EVERY_AGENT, agentId]) };
}

/** Memory as one agent sees it. */
@Injectable()
export class RecallService {
  constructor(@InjectRepository(MemoryEntity) private readonly rows: Repository<MemoryEntity>) {}

  /**
   * Each word of the query shares one point among the notes that hold it. So a rare word outweighs "the" and
   * "what" in any language, with no list of stop words. A query with no words gives the latest notes.
   */
  notes(agentId: string, query: string, limit: number): Promise<RecalledNote[]> {
    const terms = searchTerms(query);
    if (terms.length === 0) {
      return this.rows.find({
        where: { key: IsNull(), ...readableBy(agentId) },
        order: { id: 'DESC' },
        take: limit,
      });
    }
    return this.rows.query(
      `with hits as (
         select id, (1 + ts_rank(search, term, 1)) / count(*) over (partition by term) as share
         from unnest($1::tsquery[]) as term
         join steward.memories on search @@ term
         where key is null and ($2 or audience = any($3))
       ), best as (
         select id, sum(share) as score from hits group by id order by score desc, id desc limit $4
       )
       select id, text, kind, scope, untrusted, created_at as "createdAt"
       from best join steward.memories using (id)
       order by score desc, id desc`,
      [terms, agentId === OWNER_ID, [EVERY_AGENT, agentId], limit],
    );
  }

  /** The newest first. An agent's own value for a key hides the shared one. */
  preferences(agentId: string, { trustedOnly = false } = {}): Promise<RecalledPreference[]> {
    return this.rows.query(
      `select key, text, scope, untrusted from (
         select distinct on (key) key, text, scope, untrusted, created_at
         from steward.memories
         where key is not null and audience = any($1) and (not $2 or untrusted = '[]')
         order by key, scope = 'shared'
       ) as in_force
       order by created_at desc, key limit $3`,
      [[EVERY_AGENT, agentId], trustedOnly, MAX_PREFERENCES],
    );
  }
}
