import { hash } from 'node:crypto';
import type { Level } from '#scoring';
import { UserError } from './exit.js';
import { readText } from './read.js';
import { CONTENT_HASH, FINGERPRINT } from './sarif.js';

const MAX_BYTES = 256 * 1024 * 1024;

/** A finding of an earlier report. */
export interface Known {
  fingerprint: string;
  path?: string;
  contentHash?: string;
  severity?: Level;
}

interface Content {
  rule_id?: string;
  snippet?: string;
}

interface SarifResult {
  partialFingerprints: Record<string, string | undefined>;
  locations: { physicalLocation: { artifactLocation: { uri: string } } }[];
  properties?: { severity?: Level };
}

interface EarlierReport {
  findings?: (Known & Content)[];
  runs?: { results: SarifResult[] }[];
}

/** Like a fingerprint, but the same in whichever file the line stands. */
export function contentHashOf({ rule_id, snippet = '' }: Content): string {
  return hash('sha256', `${rule_id}\n${snippet.replaceAll(/\s/g, '')}`).slice(0, 32);
}

function fromSarif({ partialFingerprints: hashes, locations, properties }: SarifResult): Known {
  return {
    // Reports of 0.3.0 have the fingerprint under GitHub's key.
    fingerprint: hashes[FINGERPRINT] ?? hashes.primaryLocationLineHash ?? '',
    path: decodeURIComponent(locations[0]?.physicalLocation.artifactLocation.uri ?? ''),
    contentHash: hashes[CONTENT_HASH],
    severity: properties?.severity,
  };
}

function knownIn({ findings, runs }: EarlierReport): Known[] | undefined {
  return (
    findings?.map((one) => ({ ...one, contentHash: contentHashOf(one) })) ??
    runs?.flatMap(({ results }) => results.map(fromSarif))
  );
}

export async function readBaseline(path: string): Promise<Known[]> {
  const text = await readText(path, MAX_BYTES).catch((error: Error) => {
    throw new UserError(`Cannot read the baseline ${path}: ${error.message}`);
  });
  try {
    const known = knownIn(JSON.parse(text) as EarlierReport);
    if (known?.every(({ fingerprint }) => fingerprint)) return known;
  } catch {
    // Whatever is wrong with it, the remedy is the same.
  }
  throw new UserError(`The baseline ${path} is not an earlier JSON or SARIF report.`);
}
