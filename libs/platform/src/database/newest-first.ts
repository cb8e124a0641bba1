import {
  type EntityManager,
  type FindOptionsOrder,
  type FindOptionsSelect,
  type FindOptionsWhere,
  LessThan,
} from 'typeorm';
import { type Page, pageOf, type PageQuery, positionIn } from '#contracts';

/** A page of a list that is in the order of a serial column. A `select` has to include it. */
export async function newestFirst<Row extends object>(
  db: EntityManager,
  entity: new () => Row,
  serial: keyof Row & string,
  where: FindOptionsWhere<Row>,
  { limit, cursor }: PageQuery,
  select?: FindOptionsSelect<Row>,
): Promise<Page<Row>> {
  const before = positionIn(cursor);
  const found = await db.find(entity, {
    select,
    where: { ...where, ...(before && { [serial]: LessThan(before) }) },
    order: { [serial]: 'DESC' } as FindOptionsOrder<Row>,
    take: limit + 1,
  });
  return pageOf(found, limit, (last) => last[serial]);
}
