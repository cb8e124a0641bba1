import { Controller } from '@nestjs/common';
import ipaddr from 'ipaddr.js';
import { EntityManager } from 'typeorm';
import {
  type AllowChange,
  type AllowEntries,
  type AllowEntry,
  allowIndicator,
  type AllowInput,
  ApiError,
  disallowIndicator,
  invalidField,
  listAllowed,
  notFound,
} from '#contracts';
import { Handles } from '#platform';
import { isUuid, readObservable, refang, uuidOf } from '../../records/observable.js';
import { AllowListEntry } from '../../store/entities/indicator.entity.js';
import { newRevision, OPERATOR_RULES_REVISION } from '../../store/queries/markers.js';
import { IndicatorReview } from '../../store/writers/indicator-review.js';
import { coveredBy } from './allow-list-selection.js';

const MAX_ENTRIES = 10_000;

@Controller()
export class AllowListController {
  constructor(
    private readonly db: EntityManager,
    private readonly review: IndicatorReview,
  ) {}

  @Handles(listAllowed)
  async list(): Promise<AllowEntries> {
    const entries = await this.db.find(AllowListEntry, {
      order: { createdAt: 'DESC' },
    });
    return { entries: entries.map(entryView) };
  }

  @Handles(allowIndicator)
  async allow(input: AllowInput): Promise<AllowChange> {
    const { type, value } = readEntry(input.value);
    if ((await this.db.count(AllowListEntry)) >= MAX_ENTRIES) {
      throw new ApiError('CONFLICT', `The allow-list is full: it holds ${MAX_ENTRIES} entries.`);
    }
    const id = uuidOf(`${type} ${value}`);
    const entry = { id, type, value, reason: input.reason ?? null, createdAt: new Date() };
    return this.change(entry, (db) => db.upsert(AllowListEntry, entry, ['id']));
  }

  @Handles(disallowIndicator)
  async disallow({ id }: { id: string }): Promise<AllowChange> {
    const entry = isUuid(id) && (await this.db.findOneBy(AllowListEntry, { id }));
    if (!entry) throw notFound('allow-list entry');
    return this.change(entry, (db) => db.delete(AllowListEntry, { id }));
  }

  private async change(
    entry: AllowListEntry,
    write: (db: EntityManager) => Promise<unknown>,
  ): Promise<AllowChange> {
    const indicators = await this.review.apply(async (db) => {
      await write(db);
      await newRevision(db, OPERATOR_RULES_REVISION);
    }, coveredBy(entry));
    return { ...entryView(entry), indicators };
  }
}

function readEntry(text: string): Pick<AllowListEntry, 'type' | 'value'> {
  const plain = refang(text);
  if (/^[\da-f]*[.:].*\/\d+$/i.test(plain) && ipaddr.isValidCIDR(plain) && !plain.includes('%')) {
    return { type: 'cidr', value: ipaddr.parseCIDR(plain).toString() };
  }
  const observable = readObservable(text);
  if (observable) return observable;
  throw invalidField('value', 'must be an address, a CIDR range, a domain, a URL or a hash');
}

function entryView({ createdAt, ...entry }: AllowListEntry): AllowEntry {
  return { ...entry, created_at: createdAt.toISOString() };
}
