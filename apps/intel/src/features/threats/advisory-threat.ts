import type { EntityManager } from 'typeorm';
import type { Caller, ThreatDetail } from '#contracts';
import { priorityOf } from '#inventory';
import { advisoryClaim } from '../../records/advisory-claim.js';
import type { StoredClaim } from '../../store/entities/claim.entity.js';
import { mergeClaims } from '../../store/scoring/merge-claims.js';
import type { ScoringContext } from '../../store/scoring/scoring-context.js';
import { advisoriesOn, advisoryFacts } from '../advisories/advisory-facts.js';
import { threatDetail, threatItem } from './threat-views.js';

/** An advisory with no CVE has no stored threat, as npm alone has 200,000. This makes one. */
export async function advisoryThreat(
  db: EntityManager,
  caller: Caller,
  id: string,
  context: ScoringContext,
): Promise<ThreatDetail | null> {
  const found = await advisoriesOn(db, caller, id);
  const record = advisoryClaim(id, found);
  if (!record || !found[0]) return null;
  const asOf = new Date(record.asOf);
  const claim: StoredClaim = {
    cveId: id,
    source: 'osv',
    asOf,
    firstSeenAt: asOf,
    digest: '',
    claim: record.claim,
  };
  const merged = mergeClaims(id, [claim]);
  if (!merged) return null;
  const facts = await advisoryFacts(db, caller, id, found);
  const { published, severity } = found[0].body;
  const cvss = found.find(({ body }) => body.cvss)?.body.cvss;
  const priority = priorityOf(
    { published, severity, cvss, malware: facts.malware },
    {},
    context.today,
  );
  const row = {
    ...merged,
    id,
    vendor: null,
    product: merged.products[0]?.product ?? null,
    kev: false,
    score: priority.score,
    level: priority.level,
    epss: null,
  };
  return threatDetail(threatItem(row, { priorityOf: () => priority }, caller), merged, facts);
}
