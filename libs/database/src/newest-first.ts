import { type FindOptionsOrder, type FindOptionsWhere, LessThan, type Repository } from 'typeorm';
import { type Page, pageOf, type PageRequest } from '#libs/kernel';

/** One page of rows, by their time-ordered ids. A filter whose value is undefined is left out. */
export async function newestFirst<Row extends { id: string }>(
  repository: Repository<Row>,
  { limit, cursor }: PageRequest,
  filters: FindOptionsWhere<Row> = {},
): Promise<Page<Row>> {
  const conditions = Object.entries({ ...filters, id: cursor ? LessThan(cursor) : undefined });
  const rows = await repository.find({
    where: Object.fromEntries(conditions.filter(([, value]) => value !== undefined)) as FindOptionsWhere<Row>,
    order: { id: 'DESC' } as FindOptionsOrder<Row>,
    take: limit + 1,
  });
  return pageOf(rows, limit, ({ id }) => id);
}
