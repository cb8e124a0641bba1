/** The sources that make claims about CVEs. Where two disagree, the earlier one is believed. */
export const CLAIM_SOURCES = [
  'cisa-kev',
  'nvd',
  'cve-list',
  'starter',
  'osv',
  'metasploit',
  'nuclei',
  'poc-in-github',
  'ransomware-matrix',
  'ransomware-live',
] as const;
export type ClaimSource = (typeof CLAIM_SOURCES)[number];

export function isClaimSource(source: string): source is ClaimSource {
  return (CLAIM_SOURCES as readonly string[]).includes(source);
}

/** The `asOf` of a claim from an index that gives no dates. */
export const UNDATED = new Date(0).toISOString();
