// The affected versions of products, as NVD and the CVE List give them.
import { type Claim, CLAIM_LIMITS, type VersionSpan as Span } from '../../records/claim.js';
import { productKey, vendorKey } from '../../records/words.js';
import { readVersion } from '../../records/product-versions.js';
import { addTo, type Fields, objectsOf, textOf } from '../../records/field-readers.js';

export interface StatedSpan {
  vendor?: unknown;
  product?: unknown;
  /** Null where the source does not say which versions, or not in a way that can be read. */
  span: Span | null;
}

/** A product is left out unless all that is said of its versions can be read. */
export function versionsOf(stated: StatedSpan[]): Claim['versions'] {
  const byProduct = new Map<string, (Span | null)[]>();
  let key = '';
  for (const [at, { vendor, product, span }] of stated.entries()) {
    // A product's versions come in long runs, and making its key is the slow part.
    const previous = stated[at - 1];
    if (!previous || previous.vendor !== vendor || previous.product !== product) {
      key = `${vendorKey(textOf(vendor) ?? '')} ${productKey(textOf(product) ?? '')}`;
    }
    addTo(byProduct, key, span);
  }
  const readable = [...byProduct].flatMap(([key, spans]) => {
    const [vendor = '', product = ''] = key.split(' ');
    const isWhole = spans.length <= CLAIM_LIMITS.spans && spans.every(isReadable);
    return isWhole ? { vendor, product, spans: spans as Span[] } : [];
  });
  return readable.length > 0 ? readable.slice(0, CLAIM_LIMITS.versionedProducts) : undefined;
}

function isReadable(span: Span | null): boolean {
  const bounds = Object.values(span ?? {}).filter((bound) => bound !== undefined);
  return bounds.length > 0 && bounds.every(readVersion);
}

/** Takes a match, and the version in its CPE name. */
export function cpeSpan(
  match: Fields,
  version: string | undefined,
  update: string | undefined,
): Span | null {
  if (version && !['*', '-'].includes(version)) {
    const exact = textOf(version.replaceAll('\\', '') + (update === '*' ? '' : '-'));
    return { from: exact, through: exact };
  }
  return {
    // An excluded start is read as included, which errs on the side of affected.
    from: textOf(match.versionStartIncluding ?? match.versionStartExcluding),
    before: textOf(match.versionEndExcluding),
    through: textOf(match.versionEndIncluding),
  };
}

/** Takes the `affected` list of CVE JSON 5. */
export function affectedSpans(affected: Fields[]): StatedSpan[] {
  return affected.flatMap(({ vendor, product, packageName, defaultStatus, versions }) => {
    const listed = objectsOf(versions).filter(({ status }) => status !== 'unaffected');
    const spans =
      defaultStatus === 'affected' || listed.length === 0 ? [null] : listed.map(listedSpan);
    return spans.map((span) => ({ vendor, product: product ?? packageName, span }));
  });
}

function listedSpan({ version, lessThan, lessThanOrEqual }: Fields): Span {
  const [start, before, through] = [textOf(version), textOf(lessThan), textOf(lessThanOrEqual)];
  // Assigners often name one version and mean it and all before it.
  if (!before && !through) return { through: start };
  const hasStart = start !== before && start !== through && readVersion(start ?? '') !== null;
  return { from: hasStart ? start : undefined, before, through };
}
