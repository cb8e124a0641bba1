import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { DAY_MS, type IndicatorType } from '#contracts';
import { numberSetting, parseSettings, Settings } from '#platform';
import type { Observable } from '../../records/observable.js';
import type { Sighting } from '../../records/sighting.js';
import { Allowed } from '../entities/indicator.entity.js';
import { StoredSource } from '../entities/source.entity.js';
import { documentsOfType } from '../queries/documents.js';
import {
  Derived,
  OPERATOR_RULES_REVISION,
  readMarker,
  WARNING_LISTS_REVISION,
} from '../queries/markers.js';
import { Ranges } from './address-ranges.js';
import { Warnings } from './warning-lists.js';

/** Raise it when `standingOf` changes, so that stored indicators are judged again. */
const RULES_VERSION = 2;

const days = numberSetting(0, 36_500);

/** Addresses change hands soonest, and a file never changes. 0 is for ever. */
const LIFETIMES = {
  BARTIZAN_IOC_DAYS_IP: days.default(30),
  BARTIZAN_IOC_DAYS_URL: days.default(90),
  BARTIZAN_IOC_DAYS_DOMAIN: days.default(180),
  BARTIZAN_IOC_DAYS_HASH: days.default(0),
};

/** What the admin has decided: the allow-list, and the sources that are not passed on. */
export class OperatorRules {
  private readonly ranges = new Ranges();
  private readonly values = new Set<string>();

  constructor(
    allowed: Allowed[],
    private readonly keptSources: string[],
  ) {
    for (const { type, value } of allowed) {
      if (type === 'cidr') this.ranges.add(value, value);
      else this.values.add(value);
    }
  }

  allows({ type, value }: Observable): boolean {
    if (this.values.has(value)) return true;
    if (type === 'ip') return this.ranges.labelOf(value) !== undefined;
    if (type !== 'domain' || this.values.size === 0) return false;
    return value.split('.').some((_, at, labels) => this.values.has(labels.slice(at).join('.')));
  }

  passesOn(source: string): boolean {
    return !this.keptSources.includes(source);
  }

  shareable(sightings: Sighting[]): Sighting[] {
    return sightings.filter(({ source }) => this.passesOn(source));
  }
}

export interface Policy {
  rules: OperatorRules;
  warnings: Warnings;
  /** In milliseconds, or Infinity. */
  lifetimeOf(type: IndicatorType): number;
}

@Injectable()
export class Policies {
  private readonly days: Partial<Record<IndicatorType, number>> & { hash: number };

  readonly rules = new Derived(OPERATOR_RULES_REVISION, async (db) => {
    const kept = await db.findBy(StoredSource, { redistribute: false });
    return new OperatorRules(
      await db.find(Allowed),
      kept.map(({ id }) => id),
    );
  });

  private readonly warnings = new Derived(WARNING_LISTS_REVISION, async (db) => {
    const lists = await documentsOfType(db, 'warning-list');
    return new Warnings(lists.map(({ body }) => body));
  });

  constructor(settings: Settings) {
    const values = parseSettings(LIFETIMES, settings.env);
    this.days = {
      ip: values.BARTIZAN_IOC_DAYS_IP,
      url: values.BARTIZAN_IOC_DAYS_URL,
      domain: values.BARTIZAN_IOC_DAYS_DOMAIN,
      hash: values.BARTIZAN_IOC_DAYS_HASH,
    };
  }

  async current(db: EntityManager): Promise<Policy> {
    return {
      rules: await this.rules.current(db),
      warnings: await this.warnings.current(db),
      lifetimeOf: (type) => (this.days[type] ?? this.days.hash) * DAY_MS || Infinity,
    };
  }

  /** When this changes, every indicator is judged again. The admin's changes apply at once. */
  async signature(db: EntityManager): Promise<string> {
    const lists = await readMarker(db, WARNING_LISTS_REVISION);
    return [RULES_VERSION, lists, ...Object.values(this.days)].join(' ');
  }
}
