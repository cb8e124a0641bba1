import { Controller } from '@nestjs/common';
import { DataSource, In } from 'typeorm';
import {
  type AccountCaller,
  asOfNow,
  deleteTag,
  invalidField,
  listTags,
  notFound,
  type TagCount,
  type TaggingInput,
  type TaggingReply,
  tagIndicators,
  type TagListReply,
  type TagReply,
} from '#contracts';
import { Handles, queryRows } from '#platform';
import { indicatorsById } from '../indicators/indicator-table.js';
import { idOfValue } from '../indicators/observable.js';
import { IndicatorTag } from './own.entity.js';
import { inOwnTurn, privateById, tidyAfter } from './private-table.js';
import { addTags } from './tag-table.js';

@Controller()
export class TagsController {
  constructor(private readonly dataSource: DataSource) {}

  @Handles(listTags)
  async list({ caller }: { caller: AccountCaller }): Promise<TagListReply> {
    const items = await queryRows<TagCount>(
      this.dataSource.manager,
      `SELECT tag, count(*)::integer AS indicators FROM intel.indicator_tags
       WHERE account_id = $1 GROUP BY tag ORDER BY tag`,
      [caller.accountId],
    );
    return asOfNow({ items, next_cursor: null });
  }

  @Handles(tagIndicators)
  async tag({
    caller,
    input,
  }: {
    caller: AccountCaller;
    input: TaggingInput;
  }): Promise<TaggingReply> {
    const { accountId } = caller;
    const { values, add = [], remove = [] } = input;
    if (add.length + remove.length === 0) throw invalidField('add', 'or `remove` must have a tag');
    const read = values.map(idOfValue);
    const ids = read.filter((id) => id !== null);
    const reply = await inOwnTurn(this.dataSource, accountId, async (db) => {
      const [shared, own] = [await indicatorsById(db, ids), await privateById(db, accountId, ids)];
      const known = new Set([...shared.keys(), ...own.keys()]);
      const { affected } = await db.delete(IndicatorTag, {
        accountId,
        indicatorId: In(ids),
        tag: In(remove),
      });
      const taggings = [...known].flatMap((id) => add.map((tag) => ({ id, tag })));
      return asOfNow({
        added: await addTags(db, accountId, taggings),
        removed: affected ?? 0,
        unknown: values.filter((_, index) => !known.has(read[index] ?? '')),
      });
    });
    await tidyAfter(this.dataSource, reply.data.added + reply.data.removed);
    return reply;
  }

  @Handles(deleteTag)
  async delete(request: { caller: AccountCaller; tag: string }): Promise<TagReply> {
    const [{ accountId }, tag] = [request.caller, request.tag.trim().toLowerCase()];
    const { affected } = await inOwnTurn(this.dataSource, accountId, (db) =>
      db.delete(IndicatorTag, { accountId, tag }),
    );
    if (!affected) throw notFound('tag');
    return asOfNow({ tag, indicators: affected });
  }
}
