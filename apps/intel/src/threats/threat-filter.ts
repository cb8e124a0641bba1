import { type Caller, visibilityOf } from '#contracts';
import type { Level } from '#scoring';
import { SqlFilter } from '#platform';

/** The conditions of a query on threats. The 12-hour rule is in every one from the start. */
export class ThreatFilter extends SqlFilter {
  constructor(readonly caller: Caller) {
    super();
    if (this.isDelayed) this.where(`visible_at <= ${this.value(new Date())}`);
  }

  get isDelayed(): boolean {
    return visibilityOf(this.caller) === 'delayed';
  }

  withLevels(levels: Level[] | undefined): this {
    // Only with one plain value can the index give the rows in order.
    if (levels?.length === 1) return this.where(`level = ${this.value(levels[0])}`);
    return levels ? this.where(`level = ANY(${this.value(levels)})`) : this;
  }
}
