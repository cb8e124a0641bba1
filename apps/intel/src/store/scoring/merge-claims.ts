// A threat is a pure function of its claims, so the order in which they arrived cannot matter.
import { DAY_MS, FREE_DELAY_HOURS, HOUR_MS, type Product, shorten, utcDay } from '#contracts';
import { isIntroduction } from '#inventory';
import type { Exploitation, PublicExploit } from '#scoring';
import { CLAIM_SOURCES } from '../../records/claim-sources.js';
import type { Claim } from '../../records/claim.js';
import { distinctNames } from '../../records/flaw-names.js';
import { SOURCES } from '../../records/source-catalogue.js';
import { hintsOf, productRefs } from '../../records/track-record.js';
import { productKey, vendorKey } from '../../records/words.js';
import type { StoredClaim } from '../entities/claim.entity.js';
import type { OwnEvidence } from '../entities/threat.entity.js';

export interface MergedThreat {
  /** The claims that were merged, the most trusted first. */
  claims: StoredClaim[];
  title: string;
  names: string[];
  description: string | null;
  rejected: boolean;
  starter: boolean;
  published: Date;
  visibleAt: Date;
  updatedAt: Date;
  products: Product[];
  kev: Claim['kev'];
  ssvc: Claim['ssvc'];
  evidence: OwnEvidence;
}

const TITLE_LENGTH = 140;

/** Returns null when no source has published the CVE itself. */
export function mergeClaims(id: string, all: StoredClaim[]): MergedThreat | null {
  const claims = all.toSorted((a, b) => trustRank(a) - trustRank(b));
  const publications = claims.filter(({ claim }) => claim.published);
  if (publications.length === 0) return null;

  // KEV's description is a summary for its own readers. The CVE record has the full one.
  const records = claims.filter(({ source }) => source === 'nvd' || source === 'cve-list');
  const description = first(records, 'description') ?? first(claims, 'description') ?? null;
  const products = distinctProducts(claims);
  const ssvc = newestSsvc(claims);
  const ownPublications = publications.filter(({ source }) => source !== 'cisa-kev');

  return {
    claims,
    title: first(claims, 'title') ?? titleFrom(description) ?? id,
    names: distinctNames(claims.flatMap(({ claim }) => claim.names ?? [])) ?? [],
    description,
    rejected: isRejected(records),
    starter: claims.every(({ source }) => source === 'starter'),
    published: earliest(publications.map(startOfPublication)),
    visibleAt: earliest(publications.map(visibleFrom)),
    updatedAt: new Date(Math.max(...claims.map(({ asOf }) => asOf.getTime()))),
    products,
    kev: first(claims, 'kev'),
    ssvc,
    evidence: {
      published: earliestDay(ownPublications),
      exploitation: exploitationOf(claims, ssvc),
      exploit: exploitOf(claims, ssvc),
      cvss: bestCvss(claims),
      products: productRefs(products),
      hints: products.some(({ vendor }) => vendor)
        ? undefined
        : hintsOf(description, first(claims, 'assigner')),
    },
  };
}

function trustRank({ source }: StoredClaim): number {
  return CLAIM_SOURCES.indexOf(source);
}

function first<Field extends keyof Claim>(claims: StoredClaim[], field: Field): Claim[Field] {
  return claims.find(({ claim }) => claim[field] !== undefined)?.claim[field];
}

function earliest(times: number[]): Date {
  return new Date(Math.min(...times));
}

function earliestDay(claims: StoredClaim[]): string | undefined {
  return claims.length > 0 ? utcDay(earliest(claims.map(startOfPublication))) : undefined;
}

function startOfPublication({ claim }: StoredClaim): number {
  return Date.parse(claim.published ?? '');
}

/** A bare day means the earlier of its end and when we first saw the record. */
function visibleFrom(stored: StoredClaim): number {
  const start = startOfPublication(stored);
  const isBareDay = !stored.claim.published?.includes('T');
  const published = isBareDay ? Math.min(start + DAY_MS, stored.firstSeenAt.getTime()) : start;
  return published + FREE_DELAY_HOURS * HOUR_MS;
}

/** A CVE can be rejected and later restored, so the newer record decides. */
function isRejected(records: StoredClaim[]): boolean {
  const [newest] = records.toSorted((a, b) => b.asOf.getTime() - a.asOf.getTime());
  return newest?.claim.rejected ?? false;
}

/** The first sentence about the flaw, for the many CVEs that have no title. */
function titleFrom(description: string | null): string | undefined {
  const opening = description?.slice(0, 3 * TITLE_LENGTH).replace(/\s{2,}|[^\S ]/g, ' ');
  const [lead = '', ...rest] = opening?.toWellFormed().split(/\. (?=[A-Z])/) ?? [];
  const prose = (rest.length > 0 && isIntroduction(lead) ? rest : [lead, ...rest]).join('. ');
  const [sentence] = prose.split(/\. (?=[A-Z])(?<=[a-z)]{3}\. )/, 1);
  return sentence ? shorten(sentence, TITLE_LENGTH) : undefined;
}

function distinctProducts(claims: StoredClaim[]): Product[] {
  const products = new Map<string, Product>();
  for (const product of claims.flatMap(({ claim }) => claim.products ?? [])) {
    const key = `${vendorKey(product.vendor ?? '')}/${productKey(product.product)}`;
    if (!products.has(key)) products.set(key, product);
  }
  return [...products.values()];
}

/** Version 2 is on another scale, so it counts only when there is no other. */
function bestCvss(claims: StoredClaim[]): Claim['cvss'] {
  const scores = claims.flatMap(({ claim }) => claim.cvss ?? []);
  return scores.find(({ version }) => !version.startsWith('2')) ?? scores[0];
}

function newestSsvc(claims: StoredClaim[]): Claim['ssvc'] {
  const assessments = claims.flatMap(({ claim }) => claim.ssvc ?? []);
  return assessments.sort((a, b) => b.date.localeCompare(a.date))[0];
}

function exploitationOf(claims: StoredClaim[], ssvc: Claim['ssvc']): Exploitation | undefined {
  const listing = claims.find(({ claim }) => claim.kev);
  const ransomware = claims.some(({ claim }) => claim.kev?.ransomware || claim.usedByRansomware);
  if (listing?.claim.kev) {
    const since = listing.claim.kev.dateAdded;
    return { basis: listing.source === 'starter' ? 'starter' : 'kev', since, ransomware };
  }
  if (ssvc?.exploitation === 'active') return { basis: 'ssvc', since: ssvc.date, ransomware };
  return ransomware ? { basis: 'ransomware', ransomware } : undefined;
}

function exploitOf(claims: StoredClaim[], ssvc: Claim['ssvc']): PublicExploit | undefined {
  const repositories = claims.find(({ source }) => source === 'poc-in-github');
  const finder =
    claims.find(({ claim }) => claim.exploit === 'weaponised') ??
    repositories ??
    claims.find(({ claim }) => claim.exploit);
  if (finder?.claim.exploit) {
    return {
      maturity: finder.claim.exploit,
      source: SOURCES[finder.source].name.replace(/^CVE/, 'the CVE'),
      inRepositories: repositories && true,
    };
  }
  if (ssvc?.exploitation !== 'poc') return undefined;
  return { maturity: 'proof-of-concept', source: 'an SSVC assessment' };
}
