import type { Product } from '#contracts';
import type { Evidence } from '#scoring';
import { productKey, vendorKey, wordsOf } from './words.js';

/** A product as sources' spellings of it are compared. */
export type ProductRef = [vendor: string, product: string];

export function productRefs(products: Product[]): ProductRef[] {
  return products.flatMap(({ vendor, product }): ProductRef[] =>
    vendor ? [[vendorKey(vendor), productKey(product)]] : [],
  );
}

/** For a record that names no vendor, as most do until NVD has analysed them. */
export interface ProductHints {
  /** The first words of its description, joined as in a product's key. */
  opening: string;
  assigner?: string;
}

const OPENING_WORDS = 30;

export function hintsOf(description: string | null, assigner: string | undefined): ProductHints {
  // index.php is no product of PHP's.
  const prose = (description ?? '')
    .slice(0, 400)
    .split(' ')
    .filter((word) => !/\.[a-z]{2,4}\W*$|^\//.test(word));
  const words = wordsOf(prose.join(' ')).slice(0, OPENING_WORDS);
  return { opening: words.join('_'), assigner: assigner && vendorKey(assigner) };
}

/** In "a plugin for WordPress" and "on Linux", the name is not that of the flawed product. */
const BEFORE_A_PLATFORM = new Set(['for', 'on']);
const AFTER_A_PLATFORM = new Set(['plugin', 'theme']);

/** Every run of up to three words that could be a vendor's name. */
function namesIn(opening: string): string[] {
  const words = opening.split('_');
  const names: string[] = [];
  for (const [at, word] of words.entries()) {
    const [next = '', last = ''] = [words[at + 1], words[at + 2]];
    if (BEFORE_A_PLATFORM.has(words[at - 1] ?? '') || AFTER_A_PLATFORM.has(next)) continue;
    names.push(word, word + next, word + next + last);
  }
  return names;
}

/** How often each vendor and product is in KEV. */
export class TrackRecords {
  private readonly entriesByVendor = new Map<string, Map<string, number>>();

  constructor(exploited: ProductRef[]) {
    for (const [vendor, product] of exploited) {
      const entries = this.entriesByVendor.get(vendor) ?? new Map<string, number>();
      this.entriesByVendor.set(vendor, entries.set(product, (entries.get(product) ?? 0) + 1));
    }
  }

  /** The strongest record among the products. KEV's "Windows" covers NVD's "Windows 10 1809". */
  of(products: ProductRef[], hints?: ProductHints): NonNullable<Evidence['trackRecord']> {
    const best = { product: 0, vendor: 0 };
    for (const [vendor, product] of hints ? this.hintedAt(hints) : products) {
      const own = { product: 0, vendor: 0 };
      for (const [listed, count] of this.entriesByVendor.get(vendor) ?? []) {
        own.vendor += count;
        if (product.startsWith(listed)) own.product += count;
      }
      best.product = Math.max(best.product, own.product);
      best.vendor = Math.max(best.vendor, own.vendor);
    }
    return best;
  }

  /** Vendors that issued the id or are named in the opening, with those of their products that are. */
  private hintedAt({ opening, assigner = '' }: ProductHints): ProductRef[] {
    const isListed = (name: string): boolean => name !== '' && this.entriesByVendor.has(name);
    return [assigner, ...namesIn(opening)].filter(isListed).flatMap((vendor) => {
      const listed = this.entriesByVendor.get(vendor) ?? new Map<string, number>();
      const named = [...listed.keys()].filter((product) => `_${opening}_`.includes(`_${product}`));
      return ['', ...named].map((product): ProductRef => [vendor, product]);
    });
  }
}
