import {
  type Caller,
  callerHasTier,
  type ThreatDetail,
  type ThreatItem,
  type ThreatLinks,
  type TriageRecord,
  triageView,
} from '#contracts';
import { MALWARE_PRIORITY } from '#inventory';
import { cvssSeverity, type Factor, type Level } from '#scoring';
import { SOURCES } from '../../records/source-catalogue.js';
import type { Threat } from '../../store/entities/threat.entity.js';
import { type Epss, EPSS_COLUMN } from '../../store/queries/epss.js';
import type { MergedThreat } from '../../store/scoring/merge-claims.js';
import type { ScoringContext } from '../../store/scoring/scoring-context.js';
import type { AdvisoryFacts } from '../advisories/advisory-facts.js';

export const ITEM_COLUMNS = `
  id, title, names, vendor, product, kev, starter, published, updated_at AS "updatedAt",
  score, level, evidence, ${EPSS_COLUMN}`;

export type ItemRow = Omit<Threat, 'visibleAt' | 'changedAt' | 'versions' | 'search'> & {
  epss: Epss | null;
  triage?: TriageRecord | null;
};

export function seesFactors(caller: Caller): boolean {
  return callerHasTier(caller, 'PRO');
}

export function threatItem(
  row: ItemRow,
  context: Pick<ScoringContext, 'priorityOf'>,
  caller: Caller,
): ThreatItem {
  const { cvss = null, exploitation } = row.evidence;
  const { provisional, reasoning, factors } = context.priorityOf(row.evidence, row.epss);
  return {
    id: row.id,
    type: 'cve',
    title: row.title,
    names: row.names ?? [],
    // As stored, so that a page agrees with its order and filter while scores are being refreshed.
    threat_level: row.level as Level,
    priority_score: row.score as number,
    provisional,
    reasoning,
    factors: seesFactors(caller) ? factors.map(withoutReason) : undefined,
    cisa_kev: row.kev,
    known_ransomware_use: exploitation?.ransomware ?? false,
    cvss,
    severity: cvss && cvssSeverity(cvss.score, cvss.version),
    epss: row.epss,
    vendor: row.vendor,
    product: row.product,
    published: row.published.toISOString(),
    updated_at: row.updatedAt.toISOString(),
    starter: row.starter,
    triage: row.triage ? triageView(row.triage) : undefined,
  };
}

function withoutReason({ name, points, max, known }: Factor): Omit<Factor, 'reason'> {
  return { name, points, max, known };
}

/** As its findings rate it, also where it has a CVE that the lists rank as any other. */
const AS_MALWARE = {
  threat_level: MALWARE_PRIORITY.level,
  priority_score: MALWARE_PRIORITY.score,
  reasoning: MALWARE_PRIORITY.reasoning,
  provisional: false,
  factors: undefined,
};

const UNSCORED = {
  provisional: false,
  reasoning: ['This CVE was rejected, so it has no priority.'],
  factors: undefined,
};

export function threatDetail(
  item: ThreatItem,
  threat: MergedThreat,
  facts: AdvisoryFacts,
  links?: Omit<ThreatLinks, 'sigma_rules'>,
): ThreatDetail {
  const { claims, kev, ssvc } = threat;
  const all = (field: 'cwes' | 'references'): string[] => [
    ...new Set(claims.flatMap(({ claim }) => claim[field] ?? [])),
  ];
  const sources = claims.map(({ source, asOf, firstSeenAt }) => ({
    id: source,
    // An index of exploits gives no dates.
    asOf: asOf.getTime() > 0 ? asOf : firstSeenAt,
  }));
  const epssSource = item.epss ? [{ id: 'epss' as const, asOf: new Date(item.epss.date) }] : [];
  return {
    ...item,
    ...facts,
    ...(facts.malware && AS_MALWARE),
    ...(threat.rejected && UNSCORED),
    rejected: threat.rejected,
    description: threat.description,
    cwes: all('cwes'),
    products: threat.products,
    kev: kev
      ? { date_added: kev.dateAdded, due_date: kev.dueDate, required_action: kev.requiredAction }
      : null,
    ssvc: ssvc
      ? {
          exploitation: ssvc.exploitation,
          automatable: ssvc.automatable,
          technical_impact: ssvc.technicalImpact,
        }
      : null,
    techniques: (links?.techniques ?? []).map(({ id, name, attack }) => ({
      id,
      name,
      basis: 'curated',
      tactics: attack?.tactics.map((tactic) => tactic.name) ?? [],
    })),
    groups: links?.groups ?? [],
    iocs: links?.indicators.length ? links.indicators : undefined,
    references: all('references'),
    sources: [...sources, ...epssSource].map(({ id, asOf }) => ({
      id,
      name: SOURCES[id].name,
      as_of: asOf.toISOString(),
    })),
  };
}
