// Data that one request stores and another piece of code trusts.
import { ANY_FIELD, type AppFacts, type Store } from '../app/facts.js';
import type { TraceStep } from '../findings/finding.js';
import type { Placed } from '../findings/placed.js';
import { addTo } from '../project/files.js';
import { bits, type Hazard } from '../values/hazards.js';
import { isGuessed } from '../values/taint.js';
import { type FullRoute, isForAdministrators } from './route-table.js';

/** Where a caller may choose any field, these are taken as the database's own, or as numbers. */
const NOT_TEXT = /(^|_)(id|uuid|slug|at|on|date|time|count|number|amount|price|total|length|size)$/;

export interface Writer {
  trace: TraceStep[];
  /** The model or the data's way is a guess, or only administrators write the field. */
  isDoubtful: boolean;
}

export class StoredData {
  private readonly byField = new Map<string, Store[]>();
  private readonly trusted: Set<string | undefined>;

  constructor(
    private readonly stores: Store[],
    routes: FullRoute[],
  ) {
    for (const store of stores) addTo(this.byField, store.field, store);
    this.trusted = new Set(routes.filter(isForAdministrators).map(({ handler }) => handler?.id));
    this.trusted.delete(undefined);
  }

  /** How a request writes the field. Where a model is not known, the field's name alone must agree. */
  writerOf(model: string, field: string, hazard: Hazard): Writer | undefined {
    const writers = this.storesOf(model, field).filter(({ safe }) => !(safe & bits(hazard)));
    const plain = writers.find(
      (one) => (one.model === model || !model) && !isGuessed(one) && !this.trusted.has(one.handler),
    );
    const writer = plain ?? writers[0];
    return writer && { trace: writer.trace, isDoubtful: !plain };
  }

  private storesOf(model: string, field: string): Store[] {
    if (/(^|_)id$/.test(field)) return [];
    if (field === ANY_FIELD)
      return this.stores.filter((one) => one.model === model && !NOT_TEXT.test(one.field));
    const named =
      this.byField.get(field)?.filter((one) => !model || !one.model || one.model === model) ?? [];
    const whole = this.byField.get(ANY_FIELD)?.filter((one) => model && one.model === model) ?? [];
    return [...named, ...(NOT_TEXT.test(field) ? [] : whole)];
  }
}

export function checkStoredUses({ storedUses }: AppFacts, stored: StoredData): Placed[] {
  // One check, where the field is stored, answers all of a file's uses of it.
  const distinct = new Map(
    storedUses
      .toReversed()
      .map((use) => [[use.model, use.field, use.hazard, use.match.path].join(' '), use]),
  );
  return [...distinct.values()].flatMap(({ model, field, hazard, match }): Placed[] => {
    const writer = stored.writerOf(model, field, hazard);
    if (!writer) return [];
    const reading = (match.trace ?? []).map((step): TraceStep => ({ ...step, kind: 'step' }));
    // A name that others see in addresses is nearly always limited to plain characters.
    const isWeak = writer.isDoubtful || (hazard === 'path' && /^(user_?name|login)$/.test(field));
    return [{ ...match, isWeak, confidence: 'medium', trace: [...writer.trace, ...reading] }];
  });
}
