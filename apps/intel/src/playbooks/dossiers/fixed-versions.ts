import type { ThreatDetail } from '#contracts';
import { productKey, vendorKey } from '../../records/words.js';
import type { StoredClaim } from '../../store/entities/claim.entity.js';

const MAX_NAMED = 10;

/** The first version after each affected range. "Up to and with" names no fix, so it is left out. */
export function fixedVersionsOf(
  claims: StoredClaim[],
  { products, packages }: ThreatDetail,
): string[] {
  const inPackages = packages.flatMap(({ name, fixed_versions }) =>
    fixed_versions.map((version) => `${name} ${version}`),
  );
  const fixes = claims
    .flatMap(({ claim }) => claim.versions ?? [])
    .flatMap((entry) => {
      const named = products.find(
        ({ vendor, product }) =>
          vendorKey(vendor ?? '') === entry.vendor && productKey(product) === entry.product,
      );
      return entry.spans.flatMap(({ before }) =>
        named && before ? `${named.product} ${before}` : [],
      );
    });
  const distinct = new Map([...inPackages, ...fixes.sort()].map((fix) => [fix.toLowerCase(), fix]));
  return [...distinct.values()].slice(0, MAX_NAMED);
}
