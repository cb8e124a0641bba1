// Data that one request stores and another piece of code trusts.
import { ANY_FIELD, type AppFacts, type Store } from '../app/facts.js';
import type { TraceStep } from '../findings/finding.js';
import type { Placed } from '../findings/placed.js';
import { addTo } from '../project/files.js';
import { bits, type Hazard } from '../values/hazards.js';

/** Where a caller may choose any field, these are taken as the database's own, or as numbers. */
const NOT_TEXT = /(^|_)(id|uuid|slug|at|on|date|time|count|number|amount|price|total|length|size)$/;

export class StoredData {
  private readonly byField = new Map<string, Store[]>();

  constructor(private readonly stores: Store[]) {
    for (const store of stores) addTo(this.byField, store.field, store);
  }

  /** How a request writes the field. Where a model is not known, the field's name alone must agree. */
  writerOf(model: string, field: string, hazard: Hazard): TraceStep[] | undefined {
    if (/(^|_)id$/.test(field)) return undefined;
    const isUnsafe = ({ safe }: Store): boolean => !(safe & bits(hazard));
    if (field === ANY_FIELD)
      return this.stores.find(
        (one) => one.model === model && !NOT_TEXT.test(one.field) && isUnsafe(one),
      )?.trace;
    const named =
      this.byField.get(field)?.filter((one) => !model || !one.model || one.model === model) ?? [];
    const whole = this.byField.get(ANY_FIELD)?.filter((one) => model && one.model === model) ?? [];
    return [...named, ...(NOT_TEXT.test(field) ? [] : whole)].find(isUnsafe)?.trace;
  }
}

export function checkStoredUses({ storedUses }: AppFacts, stored: StoredData): Placed[] {
  // One check, where the field is stored, answers all of a file's uses of it.
  const distinct = new Map(
    storedUses
      .toReversed()
      .map((use) => [[use.model, use.field, use.hazard, use.match.path].join(' '), use]),
  );
  return [...distinct.values()].flatMap(({ model, field, hazard, match }) => {
    const writer = stored.writerOf(model, field, hazard);
    if (!writer) return [];
    const reading = (match.trace ?? []).map((step): TraceStep => ({ ...step, kind: 'step' }));
    return [{ ...match, confidence: 'medium' as const, trace: [...writer, ...reading] }];
  });
}
