import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { DAY_MS, type IndicatorType } from '#contracts';
import { numberSetting, parseSettings, Settings } from '#platform';
import type { Observable } from '../../records/observable.js';
import type { Sighting } from '../../records/sighting.js';
import { AllowListEntry } from '../entities/indicator.entity.js';
import { StoredSource } from '../entities/source.entity.js';
import { documentsOfType } from '../queries/documents.js';
import {
  RevisionCache,
  OPERATOR_RULES_REVISION,
  readMarker,
  WARNING_LISTS_REVISION,
} from '../queries/markers.js';
import { AddressRanges } from './address-ranges.js';
import { WarningLists } from './warning-lists.js';

/** Raise it when `statusOf` changes, so that stored indicators are reviewed. */
const RULES_VERSION = 2;

const days = numberSetting(0, 36_500);

/** Addresses change hands soonest, and a file never changes. 0 is for ever. */
const LIFETIMES = {
  BARTIZAN_IOC_DAYS_IP: days.default(30),
  BARTIZAN_IOC_DAYS_URL: days.default(90),
  BARTIZAN_IOC_DAYS_DOMAIN: days.default(180),
  BARTIZAN_IOC_DAYS_HASH: days.default(0),
};

/** The admin's rules: the allow-list, and the sources that are not redistributed. */
export class OperatorRules {
  private readonly ranges = new AddressRanges();
  private readonly values = new Set<string>();

  constructor(
    allowed: AllowListEntry[],
    private readonly withheldSources: string[],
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

  redistributes(source: string): boolean {
    return !this.withheldSources.includes(source);
  }

  shareable(sightings: Sighting[]): Sighting[] {
    return sightings.filter(({ source }) => this.redistributes(source));
  }
}

export interface Policy {
  rules: OperatorRules;
  warnings: WarningLists;
  /** In milliseconds, or Infinity. */
  lifetimeOf(type: IndicatorType): number;
}

@Injectable()
export class IndicatorPolicies {
  private readonly days: Partial<Record<IndicatorType, number>> & { hash: number };

  readonly rules = new RevisionCache(OPERATOR_RULES_REVISION, async (db) => {
    const kept = await db.findBy(StoredSource, { redistribute: false });
    return new OperatorRules(
      await db.find(AllowListEntry),
      kept.map(({ id }) => id),
    );
  });

  private readonly warnings = new RevisionCache(WARNING_LISTS_REVISION, async (db) => {
    const lists = await documentsOfType(db, 'warning-list');
    return new WarningLists(lists.map(({ body }) => body));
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

  /** When this changes, every indicator is reviewed. The admin's changes apply at once. */
  async signature(db: EntityManager): Promise<string> {
    const lists = await readMarker(db, WARNING_LISTS_REVISION);
    return [RULES_VERSION, lists, ...Object.values(this.days)].join(' ');
  }
}
