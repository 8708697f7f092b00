import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { type Corpus, corpusParameters, IN_CORPUS } from './corpus.js';
import type { MeaningHit, WordHit } from './merge.js';
import { cosine, type StoredVector } from './vectors.js';

/** How many entries, the nearest by their signs, are compared exactly. */
const SHORTLIST = 200;

const BY_WORDS = `
  with hits as (
    select id, place, ts_rank(search, term, 1) as rank, count(*) over (partition by place) as holders
    from unnest($5::tsquery[]) with ordinality as terms (term, place)
    join steward.memories on search @@ term
    where ${IN_CORPUS}
  ), weights as (
    select place, 1 / sqrt(coalesce(holders, 1)::float8) as weight
    from generate_series(1, cardinality($5)) as place
    left join (select distinct place, holders from hits) as found using (place)
  )
  select id, sum(weight) / (select sum(weight) from weights) as coverage
  from hits join weights using (place)
  group by id order by sum((1 + rank) / holders) desc, id desc limit $6`;

/** The length is compared because the model can change between the making of a query's vector and its use. */
const NEAREST = `
  with shortlist as (
    select id from steward.memories join steward.memory_signs on memory_id = id
    where ${IN_CORPUS} and length(signs) = length($5::varbit)
    order by bit_count(signs # $5::varbit) limit ${SHORTLIST}
  )
  select memory_id as id, vector from steward.memory_vectors
  where memory_id = any(array(select id from shortlist) || $6::uuid[]) and length(vector) = 4 * length($5::varbit)`;

/** The two orders in which a search can put entries. */
@Injectable()
export class Rankings {
  constructor(private readonly dataSource: DataSource) {}

  /**
   * Best first. Each word of the query shares one point among the entries that hold it. So a rare word outweighs
   * "the" and "what" in any language, with no list of stop words.
   */
  byWords(corpus: Corpus, terms: string[], limit: number): Promise<WordHit[]> {
    return this.dataSource.query(BY_WORDS, [...corpusParameters(corpus), terms, limit]);
  }

  /** The nearest entries, and those of `alsoIds` that have a vector, in no order. */
  async byMeaning(corpus: Corpus, { signs, bytes }: StoredVector, alsoIds: string[]): Promise<MeaningHit[]> {
    const rows = await this.dataSource.query<{ id: string; vector: Buffer }[]>(NEAREST, [
      ...corpusParameters(corpus),
      signs,
      alsoIds,
    ]);
    return rows.map(({ id, vector }) => ({ id, cosine: cosine(bytes, vector) }));
  }
}
