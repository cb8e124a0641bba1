import { type ExposedAsset, type ExposureItem, type UpgradeItem } from '#contracts';
import { type CsvCell, csvList, queryRows } from '#platform';
import { exposedAsset, type ThreatTriage } from './exposure-views.js';
import { type OpenFlaws, USE_COLUMNS, type UseRow, USES } from './open-flaws.js';

export const FLAW_HEADINGS = [
  ...[
    'id',
    'aliases',
    'title',
    'basis',
    'priority_score',
    'threat_level',
    'severity',
    'provisional',
    'cisa_kev',
    'kev_due_date',
    'malware',
    'first_seen',
    'watched_product',
  ],
  ...[
    'asset',
    'asset_id',
    'env',
    'ecosystem',
    'package',
    'version',
    'fixed_version',
    'file',
    'line',
    'direct',
    'dev',
    'status',
    'owner',
    'due_at',
  ],
];

export const UPGRADE_HEADINGS = [
  'ecosystem',
  'package',
  'installed',
  'upgrade_to',
  'action',
  'priority_score',
  'severity',
  'provisional',
  'cisa_kev',
  'malware',
  'fixes',
  'remaining',
  'asset_count',
  'assets',
  'owner',
  'due_at',
];

function flawCells(item: ExposureItem, use?: ExposedAsset): CsvCell[] {
  const { ecosystem, name, version, file, line, direct, dev } = use?.package ?? {};
  const { owner, due_at } = use ?? item;
  return [
    ...[
      item.id,
      csvList(item.aliases),
      item.title,
      item.basis,
      item.priority_score,
      item.threat_level,
      item.severity,
      item.provisional,
    ],
    ...[item.cisa_kev, item.kev_due_date, item.malware, item.first_seen, item.watched_product],
    ...[
      use?.name,
      use?.asset_id,
      use?.env,
      ecosystem,
      name,
      version,
      use?.fixed_version,
      file,
      line,
      direct,
      dev,
      use?.status,
      owner?.email,
      due_at,
    ],
  ];
}

export function upgradeCells(item: UpgradeItem): CsvCell[] {
  return [
    ...[
      item.ecosystem,
      item.name,
      csvList(item.installed.map(({ version }) => version)),
      item.upgrade_to,
      item.action,
    ],
    ...[
      item.priority_score,
      item.severity,
      item.provisional,
      item.cisa_kev,
      item.malware,
      csvList(item.fixes),
      csvList(item.remaining),
    ],
    ...[
      item.asset_count,
      csvList([...new Set(item.assets.map(({ name }) => name))]),
      item.varies.includes('owner') ? 'varies' : item.owner?.email,
      item.varies.includes('due_at') ? 'varies' : item.due_at,
    ],
  ];
}

/** The asset and the component of a flaw's last row so far. */
export type UsePosition = [assetId: string, component: string];

/** A row for each open use of a flaw, up to `limit`. `last` is null once there are no more. */
export async function flawRows(
  flaws: OpenFlaws,
  item: ExposureItem,
  triage: ThreatTriage,
  { after, limit }: { after: UsePosition | null; limit: number },
): Promise<{ rows: CsvCell[][]; last: UsePosition | null }> {
  if (item.basis === 'watchlist') return { rows: [flawCells(item)], last: null };
  const filter = flaws.useFilter();
  filter.where(`flaw_id = ${filter.value(item.id)}`);
  if (after)
    filter.where(
      `(used.asset_id, component) > (${filter.value(after[0])}, ${filter.value(after[1])})`,
    );
  const sql = `
    SELECT ${USE_COLUMNS}, name, env, component FROM ${USES} JOIN posture.assets ON id = used.asset_id
    WHERE ${filter.sql} ORDER BY used.asset_id, component LIMIT ${limit}`;
  const uses = await queryRows<UseRow & { component: string }>(flaws.db, sql, filter.values.all);
  const last = uses[limit - 1];
  return {
    rows: uses.map((use) => flawCells(item, exposedAsset(use, triage))),
    last: last ? [last.assetId, last.component] : null,
  };
}
