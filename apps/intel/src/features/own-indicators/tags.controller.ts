import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  type AccountCaller,
  asOfNow,
  chunksOf,
  deleteTag,
  invalidField,
  listTags,
  notFound,
  type RequestOf,
  type TaggingReply,
  tagIndicators,
  type TagListReply,
  type TagReply,
} from '#contracts';
import { Handles, inSlices, mapInSlices } from '#platform';
import { idOfValue } from '../../records/observable.js';
import { indicatorsById } from '../../store/queries/indicators.js';
import { privateById, ROWS_PER_QUERY } from '../../store/queries/private-indicators.js';
import {
  addTags,
  newTaggings,
  removeTag,
  removeTags,
  tagCounts,
} from '../../store/queries/tags.js';
import { AccountWriteLock } from './account-write-lock.js';

@Controller()
export class TagsController {
  constructor(
    private readonly db: EntityManager,
    private readonly lock: AccountWriteLock,
  ) {}

  @Handles(listTags)
  async list({ caller }: { caller: AccountCaller }): Promise<TagListReply> {
    const items = await tagCounts(this.db, caller.accountId);
    return asOfNow({ items, next_cursor: null });
  }

  @Handles(tagIndicators)
  async tag({ caller, input }: RequestOf<typeof tagIndicators>): Promise<TaggingReply> {
    const { accountId } = caller;
    const { values, add = [], remove = [] } = input;
    if (add.length + remove.length === 0) throw invalidField('add', 'or `remove` must have a tag');
    const read = await mapInSlices(values, idOfValue);
    const ids = read.filter((id) => id !== null);
    return this.lock.run(accountId, async (db) => {
      const known = await knownAmong(db, accountId, ids);
      const wanted = new Map(ids.map((id) => [id, new Set(known.has(id) ? add : [])]));
      const taggings = await newTaggings(db, accountId, wanted, remove);
      const removed = await removeTags(db, accountId, ids, remove);
      await addTags(db, accountId, taggings);
      const unknown = values.filter((_, index) => !known.has(read[index] ?? ''));
      return asOfNow({ added: taggings.length, removed, unknown });
    });
  }

  @Handles(deleteTag)
  async delete(request: RequestOf<typeof deleteTag>): Promise<TagReply> {
    const [{ accountId }, tag] = [request.caller, request.tag.trim().toLowerCase()];
    const indicators = await this.lock.run(accountId, (db) => removeTag(db, accountId, tag));
    if (indicators === 0) throw notFound('tag');
    return asOfNow({ tag, indicators });
  }
}

async function knownAmong(
  db: EntityManager,
  accountId: string,
  ids: string[],
): Promise<Set<string>> {
  const known: string[] = [];
  for await (const some of inSlices(chunksOf(ids, ROWS_PER_QUERY))) {
    known.push(
      ...(await indicatorsById(db, some)).keys(),
      ...(await privateById(db, accountId, some)).keys(),
    );
  }
  return new Set(known);
}
