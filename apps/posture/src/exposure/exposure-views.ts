import { isDeepStrictEqual } from 'node:util';
import {
  type AccountThreats,
  type ExposedAsset,
  type ExposureItem,
  type TriageRecord,
  triageView,
  type WatchedThreat,
} from '#contracts';
import { findingSeverity } from '#inventory';
import type { FindingRecords, FlawRow, UseRow } from './open-flaws.js';

/** The account's triage of whole CVEs. That of a finding comes before it. */
export type ThreatTriage = AccountThreats['triage'];

type Assignment = Pick<ExposedAsset, 'owner' | 'due_at' | 'overdue'>;

/** A component that has a flaw shows that it is not fixed there, whatever was said of the CVE. */
export function forComponents(triage: ThreatTriage): ThreatTriage {
  return Object.fromEntries(
    Object.entries(triage).map(([id, record]) => [
      id,
      record.status === 'fixed' ? { ...record, status: 'open' } : record,
    ]),
  );
}

export function closedIn(triage: ThreatTriage): string[] {
  return Object.entries(triage).flatMap(([id, record]) => (triageView(record).open ? [] : id));
}

function assignmentOf(...records: (TriageRecord | null | undefined)[]): Assignment {
  const views = records.flatMap((record) => (record ? triageView(record) : []));
  return {
    owner: views.find(({ owner }) => owner)?.owner ?? null,
    due_at: views.find(({ due_at }) => due_at)?.due_at ?? null,
    overdue: views.some(({ overdue }) => overdue),
  };
}

/** What all the open findings of these flaws have in common. */
export function sharedAssignment(
  ids: string[],
  records: FindingRecords,
  triage: ThreatTriage,
): Pick<ExposureItem, keyof Assignment | 'varies'> {
  const all = ids.flatMap((id) =>
    (records.get(id) ?? [null]).map((record) => assignmentOf(record, triage[id])),
  );
  const { owner = null, due_at = null } = all[0] ?? {};
  const first = { owner, due_at };
  const varies = (['owner', 'due_at'] as const).filter((field) =>
    all.some((one) => !isDeepStrictEqual(one[field], first[field])),
  );
  return {
    owner: varies.includes('owner') ? null : owner,
    due_at: varies.includes('due_at') ? null : due_at,
    overdue: all.some(({ overdue }) => overdue),
    varies,
  };
}

export function exposedAsset(use: UseRow, triage: ThreatTriage): ExposedAsset {
  const { assetId, name, env, flawId, suffix, usage, fix, record } = use;
  return {
    asset_id: assetId,
    name,
    env,
    finding_id: `${flawId}:${suffix}`,
    package: usage,
    fixed_version: fix.fixed,
    status: (record ?? triage[flawId])?.status ?? 'open',
    note: record?.note ?? null,
    triage_updated_at: record?.updated_at ?? null,
    ...assignmentOf(record, triage[flawId]),
  };
}

export function flawItem(
  flaw: FlawRow,
  { count, uses }: { count: number; uses: UseRow[] },
  records: FindingRecords,
  triage: ThreatTriage,
): ExposureItem {
  const { title, severity, cisa_kev, kev_due_date, related } = flaw.details;
  const assets = uses.map((use) => exposedAsset(use, triage));
  const packages = new Map(
    uses.map(({ fix: { ecosystem, name, version, fixed } }) => [
      `${ecosystem} ${name} ${version}`,
      { ecosystem, name, version, fixed_version: fixed },
    ]),
  );
  return {
    id: flaw.id,
    aliases: flaw.aliases,
    title,
    basis: 'component',
    priority_score: flaw.priority,
    threat_level: flaw.level,
    severity: findingSeverity(severity, cisa_kev),
    provisional: !severity && !cisa_kev,
    cisa_kev,
    kev_due_date,
    malware: flaw.malware,
    related,
    watched_product: null,
    packages: [...packages.values()],
    fixed_versions: [...new Set(uses.flatMap(({ fix }) => fix.fixed ?? []))],
    asset_count: count,
    assets,
    ...sharedAssignment([flaw.id], records, triage),
    first_seen: flaw.firstSeen.toISOString(),
  };
}

export function watchedItem(threat: WatchedThreat, triage: ThreatTriage): ExposureItem {
  const { id, title, score, level, severity, kev, vendor, product } = threat;
  return {
    id,
    aliases: threat.aliases ?? [],
    title,
    basis: 'watchlist',
    priority_score: score,
    threat_level: level,
    severity: findingSeverity(severity, kev),
    provisional: !severity && !kev,
    cisa_kev: kev,
    kev_due_date: threat.dueDate,
    malware: threat.malware ?? false,
    related: [],
    watched_product: [...new Set([vendor, product])].filter(Boolean).join(' ') || null,
    packages: [],
    fixed_versions: [],
    asset_count: 0,
    assets: [],
    ...assignmentOf(triage[id]),
    varies: [],
    first_seen: null,
  };
}
