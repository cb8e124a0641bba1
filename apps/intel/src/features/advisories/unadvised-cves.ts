import { Injectable } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import type { Component } from '#contracts';
import { groupBy } from '#inventory';
import { queryRows } from '#platform';
import type { VersionSpan } from '../../records/claim.js';
import { mayAffectAny, readVersion } from '../../records/product-versions.js';
import { productKey } from '../../records/words.js';

interface Entry {
  id: string;
  visibleAt: Date;
  product: string;
  spans: VersionSpan[];
}

/** Gives the ids of the CVEs that a component may have. */
export type Suspects = (component: Component) => string[];

const UNADVISED = `
  SELECT id, visible_at AS "visibleAt", entry->>'product' AS product, entry->'spans' AS spans
  FROM intel.threats, json_array_elements(versions::json) entry
  WHERE kev AND score IS NOT NULL
    AND NOT EXISTS (SELECT FROM intel.claims WHERE cve_id = threats.id AND source = 'osv')
  ORDER BY id`;

/** A range with no end would cover every namesake of the product. */
const isBounded = ({ before, through }: VersionSpan): boolean =>
  readVersion(before ?? through ?? '') !== null;

/** The CVEs in KEV that no advisory covers, by product. Advisories can lag KEV by weeks. */
@Injectable()
export class UnadvisedCves {
  private loaded?: { revision: number; byProduct: Map<string, Entry[]> };

  constructor(private readonly db: EntityManager) {}

  /** `revision` is that of the advisories, which every change of a CVE in KEV moves on. */
  async at(revision: number, isDelayed: boolean): Promise<Suspects> {
    if (this.loaded?.revision !== revision) {
      const entries = await queryRows<Entry>(this.db, UNADVISED);
      this.loaded = { revision, byProduct: groupBy(entries, ({ product }) => product) };
    }
    const { byProduct } = this.loaded;
    return ({ name, version }) => {
      const entries = byProduct.get(productKey(name));
      const own = entries && readVersion(version ?? '');
      if (!own) return [];
      const covering = entries.filter(
        ({ visibleAt, spans }) =>
          (!isDelayed || visibleAt <= new Date()) &&
          spans.some((span) => isBounded(span) && mayAffectAny(span, [own])),
      );
      return [...new Set(covering.map(({ id }) => id))];
    };
  }
}
