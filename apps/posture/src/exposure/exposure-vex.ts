import type { EntityManager } from 'typeorm';
import { type Coverage, invalidField, type TriageRecord, triageView } from '#contracts';
import {
  findingSeverity,
  remediationFor,
  type VexAnalysis,
  type VexEntry,
  writeCycloneDx,
} from '#inventory';
import { mapInSlices, queryRows } from '#platform';
import type { Fix } from '../store/exposure.entity.js';
import type { ThreatTriage } from './exposure-views.js';
import { FLAW_COLUMNS, type FlawRow, USES } from './open-flaws.js';

/** About 6 MB. */
const MAX_STATEMENTS = 6000;

type Row = FlawRow & { fix: Fix; records: (TriageRecord | null)[] };

const STATEMENTS = `
  SELECT ${FLAW_COLUMNS}, fix, records FROM (
    SELECT flaw_id, fix, jsonb_agg(DISTINCT triage.record) AS records FROM ${USES}
    WHERE account_id = $1 AND used.asset_id = coalesce($2, used.asset_id)
    GROUP BY flaw_id, fix LIMIT ${MAX_STATEMENTS + 1}) stated
  JOIN posture.flaws flaw ON account_id = $1 AND id = flaw_id ORDER BY priority DESC, id DESC`;

function analysisOf(record: TriageRecord | null | undefined): VexAnalysis {
  if (!record) return { state: 'in_triage' };
  const detail = record.note ?? undefined;
  if (record.status === 'not_affected') return { state: 'not_affected', detail };
  if (record.status === 'fixed') return { state: 'resolved', detail };
  if (record.status === 'in_progress')
    return { state: 'exploitable', response: ['update'], detail };
  return triageView(record).open
    ? { state: 'in_triage', detail }
    : { state: 'exploitable', response: ['will_not_fix'], detail };
}

/** Where assets differ, the statement is that of the one which is the most exposed. */
const STATES: VexAnalysis['state'][] = ['exploitable', 'in_triage', 'resolved', 'not_affected'];

function entryOf(
  { id, aliases, priority, malware, details, fix, records }: Row,
  triage: ThreatTriage,
): VexEntry {
  const whole = triage[id];
  const analyses = records.map((own) =>
    analysisOf(whole && !triageView(whole).open ? whole : (own ?? whole)),
  );
  const { ecosystem, name, version, fixed } = fix;
  const { title, severity, cisa_kev } = details;
  return {
    package: { ecosystem, name, version },
    id,
    aliases,
    title,
    severity: severity || cisa_kev ? findingSeverity(severity, cisa_kev) : null,
    recommendation: remediationFor(name, fixed ?? undefined, malware),
    analysis: analyses.sort(
      (a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state),
    )[0] as VexAnalysis,
    properties: { priority_score: priority, cisa_kev, malware },
  };
}

export async function exposureVex(
  db: EntityManager,
  scope: [accountId: string, assetId?: string],
  triage: ThreatTriage,
  coverage: Coverage,
): Promise<object> {
  const rows = await queryRows<Row>(db, STATEMENTS, [scope[0], scope[1]]);
  if (rows.length > MAX_STATEMENTS) {
    throw invalidField(
      'format',
      `vex takes up to ${MAX_STATEMENTS} statements: give an asset_id, or ask for csv`,
    );
  }
  const entries = await mapInSlices(rows, (row) => entryOf(row, triage));
  return writeCycloneDx(
    entries.map((entry) => entry.package),
    entries,
    gapsIn(coverage),
  );
}

export function gapsIn({
  assets_without_components,
  assets_pending,
  unchecked_components,
}: Coverage): string[] {
  const gaps: [number, string][] = [
    [assets_without_components, 'Assets with no components'],
    [assets_pending, 'Assets not yet matched against the newest advisories'],
    [unchecked_components, 'Components that could not be checked'],
  ];
  return gaps.flatMap(([count, what]) => (count > 0 ? `${what}: ${count}.` : []));
}
