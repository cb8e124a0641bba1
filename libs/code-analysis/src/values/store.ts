import { type Facts, NO_FACTS, sharedFacts } from './taint.js';
import { type Cell, joinAll, settle, type Value } from './value.js';

/** The end of one path: how it differs from where it branched off. */
export interface Outcome {
  changes: Map<Cell, Value | undefined>;
  facts: Facts;
  value: Value;
}

export interface Mark {
  length: number;
  facts: Facts;
}

/**
 * The state of the path being followed. A branch is undone from a journal, not run on a copy, so
 * that it costs what it changes and not what is in scope.
 */
export class Store {
  facts = NO_FACTS;
  /** False after a jump, until paths meet again. */
  isLive = true;
  private readonly journal: [Cell, Value | undefined][] = [];

  set(cell: Cell, value: Value | undefined): void {
    this.journal.push([cell, cell.value]);
    cell.value = value;
  }

  mark(): Mark {
    return { length: this.journal.length, facts: this.facts };
  }

  outcome(since: Mark, value: Value): Outcome {
    const changes = new Map<Cell, Value | undefined>();
    for (const [cell] of this.journal.slice(since.length)) changes.set(cell, cell.value);
    return { changes, facts: this.facts, value };
  }

  undo(to: Mark): void {
    for (const [cell, value] of this.journal.splice(to.length).reverse()) cell.value = value;
    this.facts = to.facts;
    this.isLive = true;
  }

  /** Follows one path and undoes it. A path that jumps away has no outcome. */
  branch(follow: () => Value): Outcome[] {
    const mark = this.mark();
    const value = follow();
    const outcomes = this.isLive ? [this.outcome(mark, value)] : [];
    this.undo(mark);
    return outcomes;
  }

  /** Joins the states at the ends of several branches, and returns the union of their values. */
  merge(outcomes: Outcome[]): Value {
    this.isLive = outcomes.length > 0;
    const cells = new Set(outcomes.flatMap(({ changes }) => [...changes.keys()]));
    for (const cell of cells) {
      const values = outcomes.flatMap(({ changes, facts }) => {
        const value = changes.has(cell) ? changes.get(cell) : cell.value;
        return value ? [outcomes.length > 1 ? settle(value, facts) : value] : [];
      });
      if (values.length > 0) this.set(cell, joinAll(values));
    }
    if (this.isLive) this.facts = outcomes.map(({ facts }) => facts).reduce(sharedFacts);
    return joinAll(outcomes.map(({ value, facts }) => settle(value, facts)));
  }
}
