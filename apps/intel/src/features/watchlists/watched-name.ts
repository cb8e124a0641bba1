import type { Claim, VersionSpan } from '../../records/claim.js';
import { mayAffectAny, readVersion, type Version } from '../../records/product-versions.js';
import { shortenings } from '../../records/vendor-forms.js';
import { productKey, productQuery, vendorQuery } from '../../records/words.js';
import type { WatchEntry } from '../../store/entities/watchlist.entity.js';
import type { Vendors } from '../vendors/vendors.service.js';

/** Sources and inventories differ on whether "Exchange Server" starts with "Microsoft". */
function productKeys({ vendor, product }: WatchEntry): string[] {
  if (!product) return [];
  const key = productKey(product);
  if (!vendor) return [key];
  const maker = productKey(shortenings(vendor).at(-1) ?? vendor);
  if (key === maker) return [key];
  return [key, key.startsWith(maker) ? key.slice(maker.length) : maker + key];
}

/** KEV lists a flaw of "Exchange Server 2019" under "Exchange Server". */
function withoutEdition(key: string): string[] {
  const family = key.replace(/(?<=[a-z]_)(\d+_)+(r\d_)?$/, '');
  return family === key ? [] : [family];
}

/** A vendor, a product or both, with all the versions of it that entries name. */
export class WatchedName {
  /** Null is any vendor. */
  readonly vendors: string[] | null;
  /** Empty is any product. */
  readonly products: string[];
  /** Keys that match only as a whole, as their other editions are other products. */
  readonly families: string[];
  /** Null is any version. */
  private versions: Version[] | null = [];
  /** Thousands of threats state the same few ranges. */
  private readonly verdicts = new Map<string, boolean>();

  constructor(entry: WatchEntry, vendors: Vendors) {
    this.vendors = entry.vendor ? vendors.keysOf(entry.vendor) : null;
    this.products = productKeys(entry);
    this.families = this.products.flatMap(withoutEdition);
  }

  get hasVersions(): boolean {
    return this.versions !== null;
  }

  /** For the index of `intel.threats`. It finds every version. */
  get query(): string {
    const terms = [
      this.vendors && vendorQuery(this.vendors),
      this.products.length > 0 && productQuery(this.products, this.families),
    ];
    return terms.filter(Boolean).join(' & ');
  }

  addVersion(text: string | undefined): void {
    const version = readVersion(text ?? '');
    if (version) this.versions?.push(version);
    else this.versions = null;
  }

  /** For a threat that has this name. */
  mayHaveVersion(all: Claim['versions'] | null): boolean {
    if (!this.versions) return true;
    const stated = (all ?? []).filter(
      ({ vendor, product }) =>
        (this.vendors?.includes(vendor) ?? true) &&
        this.products.some((key) => product.startsWith(key)),
    );
    // Only the product's own ranges can clear it, and not those of one that starts with its name.
    const isDecided = stated.some(({ product }) => this.products.includes(product));
    return !isDecided || stated.some(({ spans }) => spans.some((span) => this.mayBeIn(span)));
  }

  private mayBeIn(span: VersionSpan): boolean {
    const key = `${span.from} ${span.before} ${span.through}`;
    const verdict = this.verdicts.get(key) ?? mayAffectAny(span, this.versions ?? []);
    this.verdicts.set(key, verdict);
    return verdict;
  }
}
