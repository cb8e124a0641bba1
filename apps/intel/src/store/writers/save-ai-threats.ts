import type { EntityManager } from 'typeorm';
import { FREE_DELAY_HOURS, HOUR_MS, shorten } from '#contracts';
import { advisoryUrl } from '#inventory';
import { queryRows } from '#platform';
import { cvssSeverity, type Level } from '#scoring';

import { isAiPackage, isAiSoftware } from '../../records/ai-software.js';
import type { Found } from '../../records/document.js';
import type { AiThreat } from '../entities/ai-threat.entity.js';
import { documentsByKey } from '../queries/documents.js';
import type { MergedThreat } from '../scoring/merge-claims.js';

type Item = Omit<AiThreat, 'changedAt'>;

const SUMMARY_LENGTH = 600;

/** Takes null for a CVE that is no threat any more. */
export function saveAiCves(
  db: EntityManager,
  threats: Map<string, MergedThreat | null>,
): Promise<void> {
  const items = [...threats].flatMap(([id, threat]) =>
    threat && !threat.rejected && isAiThreat(threat) ? cveItem(id, threat) : [],
  );
  return replace(db, [...threats.keys()], items);
}

function isAiThreat(threat: MergedThreat): boolean {
  return threat.claims.some(({ claim }) => claim.aiSoftware) || isAiSoftware(threat);
}

function cveItem(id: string, threat: MergedThreat): Item {
  const { cvss, exploitation } = threat.evidence;
  const rating = cvss && cvssSeverity(cvss.score, cvss.version);
  const severity: Level | undefined = rating === 'NONE' ? 'LOW' : rating;
  const hasTitle = threat.claims.some(({ claim }) => claim.title);
  return {
    reference: id,
    type: 'ai_cve',
    title: threat.title,
    summary: threat.description && shorten(threat.description, SUMMARY_LENGTH),
    severity: severity ?? (exploitation ? 'HIGH' : 'MEDIUM'),
    inferred: inferredFields(hasTitle, severity),
    published: threat.published,
    visibleAt: threat.visibleAt,
    source: threat.claims[0]?.source ?? 'cve-list',
    url: `https://www.cve.org/CVERecord?id=${id}`,
  };
}

/** An advisory with a CVE id is in the feed as that CVE. */
export async function saveAiAdvisories(db: EntityManager, all: string[]): Promise<void> {
  // Malware named after an AI library is no flaw in that library.
  const ids = all.filter((id) => !id.startsWith('MAL-'));
  if (ids.length === 0) return;
  const found = [...(await documentsByKey(db, 'advisory', ids)).values()].flat();
  await replace(db, ids, found.filter(standsAlone).map(advisoryItem));
}

function standsAlone({ id, body }: Found<'advisory'>): boolean {
  if (body.cves.length > 0) return false;
  // GitHub's copy of the same flaw has a title and a severity.
  if (!id.startsWith('GHSA-') && body.aliases.some((alias) => alias.startsWith('GHSA-')))
    return false;
  return body.packages.some(({ ecosystem, name }) => isAiPackage(ecosystem, name));
}

function advisoryItem({ id, source, body }: Found<'advisory'>): Item {
  return {
    reference: id,
    type: 'ai_cve',
    title: body.title,
    summary: body.description ? shorten(body.description, SUMMARY_LENGTH) : null,
    severity: body.severity ?? 'MEDIUM',
    inferred: inferredFields(!body.titleInferred, body.severity),
    ...timesOf(body.published, 0),
    source,
    url: advisoryUrl(id),
  };
}

export async function saveAiEntries(db: EntityManager, ids: string[]): Promise<void> {
  const items = [...(await documentsByKey(db, 'ai-entry', ids)).values()].flatMap((copies) => {
    const entry = copies.find(({ source }) => source !== 'starter') ?? copies[0];
    return entry ? entryItem(entry) : [];
  });
  await replace(db, ids, items);
}

function entryItem({ id, source, body }: Found<'ai-entry'>): Item {
  // ATLAS gives bare days, which count from their end or from now, whichever is earlier.
  const restOfDay = Math.min(24 * HOUR_MS, Date.now() - Date.parse(body.published));
  return {
    ...body,
    reference: id,
    summary: shorten(body.summary, SUMMARY_LENGTH),
    inferred: ['severity'],
    ...timesOf(body.published, restOfDay),
    source,
  };
}

function timesOf(time: string, laterMs: number): Pick<Item, 'published' | 'visibleAt'> {
  const published = new Date(time);
  const visibleAt = new Date(published.getTime() + laterMs + FREE_DELAY_HOURS * HOUR_MS);
  return { published, visibleAt };
}

function inferredFields(hasTitle: boolean, severity: Level | undefined): Item['inferred'] {
  return [...(hasTitle ? [] : (['title'] as const)), ...(severity ? [] : (['severity'] as const))];
}

async function replace(db: EntityManager, references: string[], items: Item[]): Promise<void> {
  await queryRows(db, 'DELETE FROM intel.ai_threats WHERE reference = ANY($1)', [references]);
  if (items.length === 0) return;
  await queryRows(
    db,
    `INSERT INTO intel.ai_threats (reference, type, title, summary, severity, inferred, published,
       visible_at, source, url, changed_at)
     SELECT *, $2 FROM json_to_recordset($1) AS given(reference text, type text, title text,
       summary text, severity text, inferred text[], published timestamptz, "visibleAt" timestamptz,
       source text, url text)`,
    [JSON.stringify(items), new Date()],
  );
}
