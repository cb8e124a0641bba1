import { textOf } from '../model/fields.js';
import { fromPurl } from '../model/purl.js';
import type { Entry } from './format.js';

/** Without a package URL its ecosystem is unknown. One with no name either is not a package. */
export function sbomEntry(fields: Record<'purl' | 'name' | 'version', unknown>): Entry | null {
  const [purl, name] = [textOf(fields.purl, 2000), textOf(fields.name)];
  const stated = textOf(fields.version)?.replace(/^(NOASSERTION|NONE|UNKNOWN)$/, '') || null;
  const named = purl ? fromPurl(purl, name) : null;
  if (named) return { ...named, version: named.version ?? stated };
  return name ? { ecosystem: null, name, version: stated } : null;
}

/**
 * Whether what an SBOM describes is only the repository, image or project that holds its packages.
 * `holdsOthers` says that it is the only thing described, and that there are other packages.
 */
export function isContainer({ ecosystem, version }: Entry, holdsOthers: boolean): boolean {
  if (/^(github|oci|docker)$/.test(ecosystem ?? '')) return true;
  return (
    holdsOthers && (!ecosystem || ecosystem === 'swid' || (ecosystem === 'generic' && !version))
  );
}
