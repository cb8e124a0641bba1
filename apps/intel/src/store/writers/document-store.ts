import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import type { ImportCounts } from '#contracts';
import { advisoryClaim } from '../../records/advisory-claim.js';
import { type ClaimSource, isClaimSource, UNDATED } from '../../records/claim-sources.js';
import { type ClaimRecord, CVE_ID } from '../../records/claim.js';
import { type DocumentBatch, type DocumentType, ALIAS_PREFIX } from '../../records/document.js';
import { distinctNames } from '../../records/flaw-names.js';
import { recordChanges } from '../queries/advisory-changes.js';
import { documentsByKey } from '../queries/documents.js';
import {
  DIRECTORY_REVISION,
  MAPPINGS_REVISION,
  newRevision,
  WARNING_LISTS_REVISION,
} from '../queries/markers.js';
import { ClaimStore } from './claim-store.js';
import { saveAiAdvisories, saveAiEntries } from './save-ai-threats.js';
import { deleteSomeDocuments, putDocuments } from './write-documents.js';

/** Changes documents, and all that is made from them, in the caller's transaction. */
@Injectable()
export class DocumentStore {
  constructor(private readonly claims: ClaimStore) {}

  async put(db: EntityManager, batch: DocumentBatch): Promise<ImportCounts> {
    const { counts, keys } = await putDocuments(db, batch);
    if (keys) await this.updateDerivedData(db, batch.source, batch.type, keys);
    if (keys && batch.type === 'advisory') await recordChanges(db, keys.filter(isPackageKey));
    return counts;
  }

  /** Returns false once the source has none left. */
  async removeSome(db: EntityManager, source: string): Promise<boolean> {
    const removed = await deleteSomeDocuments(db, source);
    for (const [type, keys] of removed) await this.updateDerivedData(db, source, type, keys);
    // An ecosystem may be left with no advisories, and then no component of it is known to be clean.
    if (removed.has('advisory')) await recordChanges(db, null);
    return removed.size > 0;
  }

  private async updateDerivedData(
    db: EntityManager,
    source: string,
    type: DocumentType,
    keys: string[],
  ): Promise<void> {
    const cveIds = keys.filter((key) => CVE_ID.test(key));
    if (type === 'advisory') {
      await this.rebuildAdvisoryClaims(db, cveIds);
      await saveAiAdvisories(db, keys.filter(isAdvisoryId));
    }
    if (type === 'profile' && isClaimSource(source))
      await this.rebuildRansomwareClaims(db, source, cveIds);
    if (type === 'ai-entry') await saveAiEntries(db, keys);
    if (type === 'mapping' || type === 'technique') await newRevision(db, MAPPINGS_REVISION);
    if (type === 'warning-list') await newRevision(db, WARNING_LISTS_REVISION);
    if (['profile', 'victim-claim', 'technique'].includes(type)) {
      await newRevision(db, DIRECTORY_REVISION);
    }
  }

  private async rebuildAdvisoryClaims(db: EntityManager, cveIds: string[]): Promise<void> {
    const byCve = await documentsByKey(db, 'advisory', cveIds);
    const records = [...byCve].flatMap(([cveId, found]) => advisoryClaim(cveId, found) ?? []);
    await this.replaceClaims(db, 'osv', cveIds, records);
  }

  private async rebuildRansomwareClaims(
    db: EntityManager,
    source: ClaimSource,
    cveIds: string[],
  ): Promise<void> {
    const byCve = await documentsByKey(db, 'profile', cveIds);
    const records = cveIds.flatMap((cveId) => {
      const profiles = byCve.get(cveId)?.filter((profile) => profile.source === source) ?? [];
      const named = profiles.flatMap(({ body }) => body.cveNames ?? []);
      const names = distinctNames(
        named.flatMap(({ cve, name }) => (cve === cveId ? name : [])).sort(),
      );
      const claim = { usedByRansomware: true, names };
      return profiles.length > 0 ? { cveId, asOf: UNDATED, claim } : [];
    });
    await this.replaceClaims(db, source, cveIds, records);
  }

  /** Replaces the source's claims on these CVEs with these records. */
  private async replaceClaims(
    db: EntityManager,
    source: ClaimSource,
    cveIds: string[],
    records: ClaimRecord[],
  ): Promise<void> {
    const stated = new Set(records.map(({ cveId }) => cveId));
    const dropped = cveIds.filter((cveId) => !stated.has(cveId));
    if (records.length > 0) await this.claims.put(db, source, records, () => true);
    await this.claims.remove(db, source, dropped);
  }
}

/** Or that of an ecosystem. */
function isPackageKey(key: string): boolean {
  return key.startsWith('@') && !key.startsWith(ALIAS_PREFIX);
}

/** An advisory's other keys are CVE ids, aliases, ecosystems and packages. */
function isAdvisoryId(key: string): boolean {
  return !CVE_ID.test(key) && !key.startsWith('@');
}
