import { isDeepStrictEqual } from 'node:util';
import { Controller } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import {
  addPrivateIndicators,
  ApiError,
  asOfNow,
  chunksOf,
  type ImportCounts,
  MAX_TAG_LENGTH,
  type PrivateCountsReply,
  removePrivateIndicators,
  type RequestOf,
} from '#contracts';
import { Handles, inSlices, mapInSlices } from '#platform';
import { NO_INDICATOR } from '../../feeds/common/indicator-parts.js';
import { countSkipped, noCounts } from '../../records/import-counts.js';
import { idOfValue, indicatorId } from '../../records/observable.js';
import type { IndicatorRecord } from '../../records/sighting.js';
import { PrivateIndicator } from '../../store/entities/private-indicator.entity.js';
import type { IndicatorToSave } from '../../store/queries/indicators.js';
import {
  deletePrivate,
  privateById,
  ROWS_PER_QUERY,
  savePrivate,
} from '../../store/queries/private-indicators.js';
import { addTags, newTaggings, type Taggings } from '../../store/queries/tags.js';
import { AccountWriteLock } from './account-write-lock.js';
import { privateRow } from './private-row.js';
import { recordsIn } from './read-input.js';

const MAX_PRIVATE = 100_000;

@Controller()
export class PrivateIndicatorsController {
  constructor(private readonly lock: AccountWriteLock) {}

  @Handles(addPrivateIndicators)
  async add({
    caller: { accountId },
    input,
    query,
  }: RequestOf<typeof addPrivateIndicators>): Promise<PrivateCountsReply> {
    const counts = noCounts();
    // The file is read under the lock too, so that waiting uploads hold only their text in memory.
    await this.lock.run(accountId, async (db) => {
      const records = await recordsIn(input, counts);
      const taggings = await taggingsOf(records, query.tag);
      const rows = await changedRows(db, accountId, records, counts);
      await assertWithinLimit(db, accountId, counts.added);
      const tags = await newTaggings(db, accountId, taggings);
      await savePrivate(db, accountId, rows);
      await addTags(db, accountId, tags);
    });
    return asOfNow(counts);
  }

  @Handles(removePrivateIndicators)
  async remove({
    caller: { accountId },
    input,
  }: RequestOf<typeof removePrivateIndicators>): Promise<PrivateCountsReply> {
    const read = input.values.map(idOfValue);
    const ids = [...new Set(read.filter((id) => id !== null))];
    const counts = noCounts();
    counts.removed = await this.lock.run(accountId, (db) => deletePrivate(db, accountId, ids));
    countSkipped(counts, NO_INDICATOR, read.filter((id) => id === null).length);
    countSkipped(counts, 'not a private indicator', ids.length - counts.removed);
    return asOfNow(counts);
  }
}

async function changedRows(
  db: EntityManager,
  accountId: string,
  records: IndicatorRecord[],
  counts: ImportCounts,
): Promise<IndicatorToSave[]> {
  const changed = new Map<string, IndicatorToSave>();
  for await (const some of inSlices(chunksOf(records, ROWS_PER_QUERY))) {
    const stored = await privateById(db, accountId, some.map(indicatorId));
    for (const record of some) {
      const id = indicatorId(record);
      const before = (changed.get(id) ?? stored.get(id))?.sightings[0];
      const row = privateRow(record, before);
      const isSame = isDeepStrictEqual(row.sightings[0], before);
      counts[isSame ? 'unchanged' : before ? 'changed' : 'added']++;
      if (!isSame) changed.set(id, row);
    }
  }
  return [...changed.values()];
}

async function assertWithinLimit(
  db: EntityManager,
  accountId: string,
  added: number,
): Promise<void> {
  if (added === 0 || added + (await db.countBy(PrivateIndicator, { accountId })) <= MAX_PRIVATE)
    return;
  throw new ApiError(
    'CONFLICT',
    `An account can have ${MAX_PRIVATE} private indicators. None was added.`,
  );
}

async function taggingsOf(records: IndicatorRecord[], forAll: string[] = []): Promise<Taggings> {
  const taggings: Taggings = new Map();
  await mapInSlices(records, (record) => {
    const [id, tags] = [
      indicatorId(record),
      [...forAll, ...(record.tags ?? [])].map(asCustomTag).filter(Boolean),
    ];
    if (tags.length > 0) taggings.set(id, new Set([...(taggings.get(id) ?? []), ...tags]));
  });
  return taggings;
}

function asCustomTag(tag: string): string {
  const plain = tag.toLowerCase().replace(/[,;\p{Cc}]/gu, ' ');
  return plain.slice(0, MAX_TAG_LENGTH).toWellFormed().trim();
}
