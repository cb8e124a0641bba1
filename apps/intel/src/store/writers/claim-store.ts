import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import type { ImportCounts } from '#contracts';
import type { ClaimSource } from '../../records/claim-sources.js';
import type { ClaimRecord } from '../../records/claim.js';
import { countSkipped, noCounts, OLDER_COPY } from '../../records/import-counts.js';
import type { StoredClaim } from '../entities/claim.entity.js';
import { journalOf } from '../journal/journal.js';
import { claimsOn, deleteClaims, type NewClaim, saveClaims } from '../queries/claims.js';
import { ScoringContexts } from '../scoring/scoring-context.js';
import { saveThreats } from './save-threats.js';
import { Stems } from './stems.js';

/** Whether an incoming record replaces the stored one. */
type Replaces = (incoming: StoredClaim, stored: StoredClaim) => boolean;

const nameCount = ({ claim }: StoredClaim): number => claim.names?.length ?? 0;

/** Two versions with one date are told apart by content, so the order of files never matters. */
const ifNewer: Replaces = (incoming, stored) =>
  (incoming.asOf.getTime() - stored.asOf.getTime() ||
    nameCount(incoming) - nameCount(stored) ||
    (incoming.digest > stored.digest ? 1 : -1)) > 0;

export function digestOf({ asOf, claim }: ClaimRecord, json = JSON.stringify(claim)): string {
  return hash('sha256', asOf + json, 'base64url').slice(0, 22);
}

/** Changes claims, and with them the threats that they make up, in the caller's transaction. */
@Injectable()
export class ClaimStore {
  private readonly stems = new Stems();

  constructor(private readonly contexts: ScoringContexts) {}

  async put(
    db: EntityManager,
    source: ClaimSource,
    records: ClaimRecord[],
    replaces = ifNewer,
  ): Promise<ImportCounts> {
    const counts = noCounts();
    const known = await claimsOn(
      db,
      records.map(({ cveId }) => cveId),
    );
    const accepted = new Map<string, NewClaim>();

    for (const record of records) {
      const claims = known.get(record.cveId) ?? [];
      const stored = claims.find((claim) => claim.source === source);
      const incoming = toStored(record, source, stored);
      if (stored?.digest === incoming.digest) {
        counts.unchanged++;
      } else if (stored && !replaces(incoming, stored)) {
        countSkipped(counts, OLDER_COPY);
      } else {
        counts[stored ? 'changed' : 'added']++;
        accepted.set(record.cveId, incoming);
        const after = [incoming, ...claims.filter((claim) => claim !== stored)];
        known.set(record.cveId, after);
        journalOf(db)?.claimChanged(incoming, { before: claims, after });
      }
    }

    if (accepted.size > 0) {
      const changed = new Map([...known].filter(([cveId]) => accepted.has(cveId)));
      await this.save(db, changed, () => saveClaims(db, [...accepted.values()]));
    }
    return counts;
  }

  async remove(db: EntityManager, source: ClaimSource, cveIds: string[]): Promise<void> {
    if (cveIds.length === 0) return;
    const left = await claimsOn(db, cveIds);
    for (const [cveId, claims] of left) {
      left.set(
        cveId,
        claims.filter((claim) => claim.source !== source),
      );
    }
    await this.save(db, left, () => deleteClaims(db, source, cveIds));
  }

  private async save(
    db: EntityManager,
    claimsByCve: Map<string, StoredClaim[]>,
    changeClaims: () => Promise<void>,
  ): Promise<void> {
    const context = await this.contexts.current(db);
    await saveThreats(db, { claimsByCve, context, stems: this.stems, changeClaims });
  }
}

function toStored(record: ClaimRecord, source: ClaimSource, before?: StoredClaim): NewClaim {
  const json = JSON.stringify(record.claim);
  return {
    cveId: record.cveId,
    source,
    asOf: new Date(record.asOf),
    firstSeenAt: before?.firstSeenAt ?? new Date(),
    digest: digestOf(record, json),
    claim: record.claim,
    json,
  };
}
