import { type Caller, visibilityOf } from '#contracts';
import type { Level } from '#scoring';
import { SqlFilter } from '#platform';

/** The conditions of a query on threats. The 12-hour rule is in every one from the start. */
export class ThreatFilter extends SqlFilter {
  /** One plan suits it whatever its values are, so its query can be prepared. */
  isPlain = true;

  constructor(readonly caller: Caller) {
    super();
    if (this.isDelayed) this.wherePlain(`visible_at <= ${this.value(new Date())}`);
  }

  override where(condition: string): this {
    this.isPlain = false;
    return super.where(condition);
  }

  /** For a condition that an index gives in order, or that keeps most rows. */
  wherePlain(condition: string): this {
    return super.where(condition);
  }

  get isDelayed(): boolean {
    return visibilityOf(this.caller) === 'delayed';
  }

  withLevels(levels: Level[] | undefined): this {
    // Only with one plain value can the index give the rows in order.
    if (levels?.length === 1) return this.wherePlain(`level = ${this.value(levels[0])}`);
    return levels ? this.where(`level = ANY(${this.value(levels)})`) : this;
  }
}
