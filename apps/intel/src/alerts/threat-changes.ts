import { isDeepStrictEqual } from 'node:util';
import type { EntityManager } from 'typeorm';
import type { AlertReason, AlertThreat, Escalation } from '#contracts';
import type { Level } from '#scoring';
import type { AffectedProducts } from '../features/watchlists/watchlist-matcher.js';
import { productTags } from '../records/words.js';
import type { StoredClaim } from '../store/entities/claim.entity.js';
import type { ClaimChange, Journal } from '../store/journal/journal.js';
import type { OperatorRules } from '../store/policy/indicator-policy.js';
import { claimsOn } from '../store/queries/claims.js';
import { type Epss, epssOf } from '../store/queries/epss.js';
import { mergeClaims } from '../store/scoring/merge-claims.js';
import type { ScoringContext } from '../store/scoring/scoring-context.js';
import { escalations, type ScoredThreat } from './escalation.js';

export interface ThreatChange {
  threat: AlertThreat;
  escalations: Escalation[];
  previousLevel: Level | null;
  /** Whether its advisories are new or have changed. */
  advisories: AlertReason[];
  reach: AffectedProducts;
  reachBefore: AffectedProducts;
}

/** The journal's threats that have escalated, or that may now match another watchlist. */
export async function threatChanges(
  db: EntityManager,
  journal: Journal,
  context: ScoringContext,
  rules: OperatorRules,
): Promise<ThreatChange[]> {
  const advised = advisoryReasons(journal);
  const changes = await changesIn(db, journal, [...advised.keys()]);
  const epss = rules.redistributes('epss') ? await epssOf(db, [...changes.keys()]) : undefined;

  const scoredThreat = (
    id: string,
    claims: StoredClaim[],
    chance?: Epss | null,
  ): ScoredThreat | null => {
    const threat = mergeClaims(
      id,
      claims.filter(({ source }) => rules.redistributes(source)),
    );
    if (!threat || threat.rejected) return null;
    const { level, score } = context.priorityOf(threat.evidence, chance);
    return { threat, level, score };
  };

  return [...changes].flatMap(([id, claims]) => {
    const after = scoredThreat(id, claims.after, epss?.get(id));
    if (!after) return [];
    const epssJumped = journal.epssJumps.has(id);
    const before = scoredThreat(
      id,
      claims.before,
      (epssJumped ? journal.epssJumps : epss)?.get(id),
    );
    const news: ThreatChange = {
      threat: summaryOf(id, after),
      escalations: escalations(before, after, { source: journal.source, epssJumped }),
      previousLevel: before?.level ?? null,
      advisories: advised.get(id) ?? [],
      reach: productsOf(after),
      reachBefore: productsOf(before),
    };
    const hasReason = news.escalations.length + news.advisories.length > 0;
    return hasReason || !isDeepStrictEqual(news.reach, news.reachBefore) ? news : [];
  });
}

function advisoryReasons({ advisories }: Journal): Map<string, AlertReason[]> {
  const reasons = new Map<string, AlertReason[]>();
  for (const { body, reason } of advisories) {
    for (const id of body.cves) reasons.set(id, [...new Set([...(reasons.get(id) ?? []), reason])]);
  }
  return reasons;
}

/** Adds the CVEs whose claims are unchanged, but whose EPSS score or advisories changed. */
async function changesIn(
  db: EntityManager,
  journal: Journal,
  advised: string[],
): Promise<Map<string, ClaimChange>> {
  const changes = new Map(journal.claims);
  const others = [...journal.epssJumps.keys(), ...advised].filter((id) => !changes.has(id));
  if (others.length === 0) return changes;
  for (const [id, claims] of await claimsOn(db, others)) {
    changes.set(id, { before: claims, after: claims });
  }
  return changes;
}

function summaryOf(id: string, { threat, level, score }: ScoredThreat): AlertThreat {
  return {
    id,
    title: threat.title,
    threat_level: level,
    priority_score: score,
    cisa_kev: threat.kev !== undefined,
    known_ransomware_use: threat.evidence.exploitation?.ransomware ?? false,
    vendor: threat.products[0]?.vendor ?? null,
    product: threat.products[0]?.product ?? null,
  };
}

function productsOf(scored: ScoredThreat | null): AffectedProducts {
  const { products = [], claims = [] } = scored?.threat ?? {};
  return {
    tags: productTags(products),
    versions: claims.flatMap(({ claim }) => claim.versions ?? []),
  };
}
