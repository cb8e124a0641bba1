import type { Level } from '#scoring';

/** A range of affected versions. It is open at an end that it does not name. */
export interface Span {
  from?: string;
  /** The first version with the fix. */
  before?: string;
  through?: string;
  /** An upper bound that is not known to be a release. */
  below?: string;
}

export interface AffectedPackage {
  ecosystem: string;
  name: string;
  spans: Span[];
  /** Affected too, whatever the spans say. */
  versions: string[];
}

export interface Advisory {
  title: string;
  description?: string;
  published?: string;
  cves: string[];
  aliases: string[];
  /** CVEs that are connected with it, such as that of a bundled library, but are not the same flaw. */
  related?: string[];
  cvss?: { score: number; version: string; vector: string | null };
  severity?: Level;
  cwes?: string[];
  packages: AffectedPackage[];
}

export interface AdvisoryRecord {
  id: string;
  body: Advisory;
}

export function advisoryUrl(id: string): string {
  return `https://osv.dev/vulnerability/${encodeURIComponent(id)}`;
}
