import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { type FindOptionsWhere, In, IsNull, Repository } from 'typeorm';
import { searchTerms } from '#libs/database';
import { OWNER_ID } from '#libs/kernel';
import { EVERY_AGENT, MemoryEntity, type MemoryEntry } from './memory.entity.js';
import { MemorySearch } from './search/memory-search.service.js';

export type RecalledPreference = Pick<MemoryEntry, 'text' | 'scope' | 'untrusted'> & { key: string };

const MAX_PREFERENCES = 100;

/** An agent reads its own entries and the shared ones. The owner reads all. */
export function readableBy(agentId: string): FindOptionsWhere<MemoryEntity> {
  return agentId === OWNER_ID ? {} : { audience: In([EVERY_AGENT, agentId]) };
}

/** Memory as one agent sees it. */
@Injectable()
export class RecallService {
  constructor(
    @InjectRepository(MemoryEntity) private readonly rows: Repository<MemoryEntity>,
    private readonly search: MemorySearch,
  ) {}

  /** Best first. A query with no words gives the latest notes. */
  async notes(agentId: string, query: string, limit: number): Promise<MemoryEntry[]> {
    if (searchTerms(query).length === 0) {
      return this.rows.find({
        where: { key: IsNull(), ...readableBy(agentId) },
        order: { id: 'DESC' },
        take: limit,
      });
    }
    const audiences = agentId === OWNER_ID ? undefined : [EVERY_AGENT, agentId];
    return (await this.search.find({ corpus: { audiences, type: 'note' }, query, limit })).items;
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
