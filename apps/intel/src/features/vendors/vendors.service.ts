import { Injectable } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { mapInSlices, queryPrepared } from '#platform';
import { addTo } from '../../records/field-readers.js';
import { vendorForms } from '../../records/vendor-forms.js';
import { vendorKey } from '../../records/words.js';
import type { VendorName } from '../../store/entities/vendor-name.entity.js';

const PAGE_SIZE = 1000;
const NEWER = `SELECT name, position FROM intel.vendor_names WHERE position > $1 ORDER BY position LIMIT ${PAGE_SIZE}`;

/** The vendors that the sources name, with the spellings that belong together. */
@Injectable()
export class Vendors {
  private readonly namesByForm = new Map<string, string[]>();
  private position = 0;

  constructor(private readonly db: EntityManager) {}

  /** Catches up with what has been stored since the last call. */
  async current(): Promise<this> {
    for (;;) {
      const rows = await queryPrepared<VendorName>(this.db, NEWER, [this.position]);
      await mapInSlices(rows, (row) => this.add(row));
      if (rows.length < PAGE_SIZE) return this;
    }
  }

  /** Each form with the spellings that have it. */
  get forms(): ReadonlyMap<string, string[]> {
    return this.namesByForm;
  }

  /** The keys under which threats of this vendor are indexed. Empty if no source names it. */
  keysOf(vendor: string): string[] {
    const spellings = (name: string): string[] =>
      vendorForms(name).flatMap((form) => this.namesByForm.get(form) ?? []);
    // "Palo Alto" reaches CPE's "paloaltonetworks" only by way of "Palo Alto Networks".
    return [...new Set([...new Set(spellings(vendor))].flatMap(spellings).map(vendorKey))];
  }

  private add({ name, position }: VendorName): void {
    // Another request may have been quicker.
    if (Number(position) <= this.position) return;
    this.position = Number(position);
    for (const form of vendorForms(name)) addTo(this.namesByForm, form, name);
  }
}
