import { isDeepStrictEqual } from 'node:util';
import { Controller } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import {
  type AccountCaller,
  addPrivateIndicators,
  ApiError,
  asOfNow,
  type ImportCounts,
  type ValuesInput,
  MAX_TAG_LENGTH,
  type PrivateCountsReply,
  type PrivateIndicatorsInput,
  type PrivateIndicatorsQuery,
  removePrivateIndicators,
} from '#contracts';
import { Handles } from '#platform';
import { NO_INDICATOR } from '../feeds/indicator-parts.js';
import { countSkipped, noCounts } from '../import/counts.js';
import type { IndicatorToSave } from '../indicators/indicator-table.js';
import { idOfValue, indicatorId } from '../indicators/observable.js';
import type { IndicatorRecord } from '../indicators/sighting.js';
import { PrivateIndicator } from './own.entity.js';
import { privateRow } from './private-row.js';
import { deletePrivate, inOwnTurn, privateById, savePrivate, tidyAfter } from './private-table.js';
import { recordsIn } from './read-input.js';
import { addTags, type Tagging } from './tag-table.js';

const MAX_PRIVATE = 100_000;

interface Addition {
  caller: AccountCaller;
  input: PrivateIndicatorsInput;
  query: PrivateIndicatorsQuery;
}

@Controller()
export class PrivateIndicatorsController {
  constructor(private readonly dataSource: DataSource) {}

  @Handles(addPrivateIndicators)
  async add({ caller: { accountId }, input, query }: Addition): Promise<PrivateCountsReply> {
    const counts = noCounts();
    const records = await recordsIn(input, counts);
    await inOwnTurn(this.dataSource, accountId, async (db) => {
      await store(db, accountId, records, counts);
      await addTags(
        db,
        accountId,
        records.flatMap((record) => taggingsOf(record, query.tag)),
      );
    });
    await tidyAfter(this.dataSource, records.length);
    return asOfNow(counts);
  }

  @Handles(removePrivateIndicators)
  async remove({
    caller: { accountId },
    input,
  }: {
    caller: AccountCaller;
    input: ValuesInput;
  }): Promise<PrivateCountsReply> {
    const read = input.values.map(idOfValue);
    const ids = [...new Set(read.filter((id) => id !== null))];
    const counts = noCounts();
    counts.removed = await inOwnTurn(this.dataSource, accountId, (db) =>
      deletePrivate(db, accountId, ids),
    );
    countSkipped(counts, NO_INDICATOR, read.filter((id) => id === null).length);
    countSkipped(counts, 'not a private indicator', ids.length - counts.removed);
    return asOfNow(counts);
  }
}

async function store(
  db: EntityManager,
  accountId: string,
  records: IndicatorRecord[],
  counts: ImportCounts,
): Promise<void> {
  const stored = await privateById(db, accountId, records.map(indicatorId));
  const changed = new Map<string, IndicatorToSave>();
  for (const record of records) {
    const id = indicatorId(record);
    const before = (changed.get(id) ?? stored.get(id))?.sightings[0];
    const row = privateRow(record, before);
    const isSame = isDeepStrictEqual(row.sightings[0], before);
    counts[isSame ? 'unchanged' : before ? 'changed' : 'added']++;
    if (!isSame) changed.set(id, row);
  }
  if (counts.added + (await db.countBy(PrivateIndicator, { accountId })) > MAX_PRIVATE) {
    throw new ApiError(
      'CONFLICT',
      `An account can have ${MAX_PRIVATE} private indicators. None was added.`,
    );
  }
  await savePrivate(db, accountId, [...changed.values()]);
}

/** A file's tags are brought into the form of custom ones. */
function taggingsOf(record: IndicatorRecord, forAll: string[] = []): Tagging[] {
  const id = indicatorId(record);
  return [...forAll, ...(record.tags ?? [])]
    .map((tag) =>
      tag
        .toLowerCase()
        .replace(/[,;\p{Cc}]/gu, ' ')
        .slice(0, MAX_TAG_LENGTH),
    )
    .map((tag) => ({ id, tag: tag.toWellFormed().trim() }))
    .filter(({ tag }) => tag !== '');
}
