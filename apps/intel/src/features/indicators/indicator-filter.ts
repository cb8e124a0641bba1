import { ApiError, type Caller, visibilityOf } from '#contracts';
import { SqlFilter } from '#platform';

export function assertSeesIndicators(caller: Caller): void {
  if (visibilityOf(caller) === 'live') return;
  throw new ApiError('TIER_REQUIRED', 'Indicators need the PRO tier.');
}

/** The conditions of a query on indicators. Those withheld are out of every one from the start. */
export class IndicatorFilter extends SqlFilter {
  /** What the query reads. Only `selectOwn` widens it to private indicators. */
  table = 'intel.indicators';

  /** Keeps to the indicators with one of an account's tags, or with no `tags` to its private or tagged ones. */
  own?: { accountId: string; tags?: string[] };
  after?: string;

  /** `includeOwnWithheld` is for the list in which an account looks after its private indicators. */
  constructor({ includeExpired = false, includeOwnWithheld = false } = {}) {
    super();
    this.where(
      includeOwnWithheld ? 'withheld IS NULL OR account_id IS NOT NULL' : 'withheld IS NULL',
    );
    if (!includeExpired) this.where(`expires_at IS NULL OR expires_at > ${this.value(new Date())}`);
  }

  afterId(id: string): this {
    this.after = id;
    return this.where(`id > ${this.value(id)}`);
  }

  withAnyKey(keys: string[]): this {
    return this.where(`keys && ${this.value(keys)}::text[]`);
  }
}
