import { type Caller, visibilityOf } from '#contracts';
import { SqlFilter } from '#platform';
import { type Level, LEVELS } from '#scoring';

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

  /** For a condition that has no values, or whose values do not bear on the plan. */
  wherePlain(condition: string): this {
    return super.where(condition);
  }

  get isDelayed(): boolean {
    return visibilityOf(this.caller) === 'delayed';
  }

  withLevels(levels: Level[] | undefined): this {
    if (!levels) return this;
    // Only with one plain value can the index give the rows in order. It is no parameter, as the
    // best plan for a rare level is not that for a common one.
    const only = levels.length === 1 && LEVELS.find((level) => level === levels[0]);
    if (only) return this.wherePlain(`level = '${only}'`);
    return this.where(`level = ANY(${this.value(levels)})`);
  }
}
