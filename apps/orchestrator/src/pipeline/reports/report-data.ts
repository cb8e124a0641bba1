import type { EntityManager } from 'typeorm';
import {
  type ActiveCve,
  type Caller,
  callerHasTier,
  DAY_MS,
  type Exposure,
  type ReportedCve,
  type ReportHeader,
  type ReportScope,
  visibilityOf,
  type Estate,
} from '#contracts';
import type { Bus } from '#platform';
import { type Posture, postureGrade, scoresOf } from '#scoring';
import {
  type AccountPosture,
  type Intelligence,
  joinEstates,
  NO_INTELLIGENCE,
} from '../store/published.js';
import { Results } from '../store/results.js';
import { lastRun } from '../store/run.entity.js';
import { ownView } from './own-view.js';

/** KEV is not updated at weekends and on holidays. */
const CURRENT_DAYS = 7;

export function scopeOf({ kind }: Caller): ReportScope {
  return ({ anonymous: 'public', account: 'account', admin: 'platform' } as const)[kind];
}

/** A reader's own systems: as they are now for an account, and otherwise as of the last run. */
interface ReportedEstate
  extends
    Pick<Estate, 'scores' | 'scanned' | 'findingCounts' | 'inAssets' | 'watched'>,
    Pick<AccountPosture, 'risks' | 'anomalies'> {
  failedAssets: number;
  /** Counts of all that is open. Without them, only the analysed CVEs can be counted. */
  totals?: Pick<Estate, 'flaws' | 'exploitedOnWatchlists'>;
  /** From the PRO tier. */
  exposure?: Pick<Estate, 'upgrades' | 'changes' | 'coverage' | 'flaws'>;
}

/** What one caller's reports are made from. */
export class ReportData {
  private readonly inAssets: Set<string>;
  private readonly watched: Set<string>;

  private constructor(
    readonly header: ReportHeader,
    readonly intelligence: Intelligence,
    readonly estate: ReportedEstate,
  ) {
    [this.inAssets, this.watched] = [new Set(estate.inAssets), new Set(estate.watched)];
  }

  static async of(
    db: EntityManager,
    bus: Bus,
    caller: Caller,
    withRisks = false,
  ): Promise<ReportData> {
    const run = await lastRun(db, 'completed');
    const results = run && new Results(db, run.id);
    const world = (await results?.get('intelligence', visibilityOf(caller))) ?? NO_INTELLIGENCE;
    const ids =
      (caller.kind === 'account' && (await results?.get('unscanned', caller.accountId))) || [];
    const unscanned = { ids, at: run?.endedAt?.toISOString() ?? null };
    const own =
      caller.kind === 'account'
        ? await ownView(bus, caller, world, { withRisks, unscanned })
        : null;
    const header = {
      scope: scopeOf(caller),
      job_id: run?.id ?? null,
      generated_at: (run?.endedAt ?? (own && new Date()))?.toISOString() ?? null,
      exposure_as_of: own && new Date().toISOString(),
      data_as_of: world.asOf,
      stale_feeds: [...new Set([...world.staleFeeds, ...(own?.estate.staleFeeds ?? [])])],
      triage_unavailable: caller.kind === 'account' && (own?.estate.isPartial ?? true),
    };
    const estate = own
      ? await currentEstate(own.estate, results, caller)
      : await storedEstate(results, caller);
    return new ReportData(
      header,
      own?.intelligence ?? world,
      callerHasTier(caller, 'PRO') ? estate : belowPro(estate),
    );
  }

  exposureTo({ id }: { id: string }): Exposure {
    if (this.inAssets.has(id)) return 'affects_your_assets';
    return this.watched.has(id) ? 'on_your_watchlist' : 'review';
  }

  cvesWith(exposure: Exposure): ActiveCve[] {
    return this.intelligence.cves.filter((cve) => this.exposureTo(cve) === exposure);
  }

  get malwareInAssets(): ActiveCve[] {
    return this.cvesWith('affects_your_assets').filter(({ malware }) => malware);
  }

  reported(cve: ActiveCve): ReportedCve {
    return {
      id: cve.id,
      title: cve.title,
      threat_level: cve.level,
      priority_score: cve.score,
      cisa_kev: cve.kev,
      kev_due_date: cve.dueDate,
      known_ransomware_use: cve.ransomware,
      ransomware_groups: this.intelligence.groups[cve.id] ?? [],
      exposure: this.exposureTo(cve),
    };
  }

  get posture(): Posture {
    const { asOf, totals, staleFeeds } = this.intelligence;
    const exploited = (exposure: Exposure): number =>
      this.cvesWith(exposure).filter((cve) => cve.exploited).length;
    const isRecent = asOf !== null && Date.now() - Date.parse(asOf) < CURRENT_DAYS * DAY_MS;
    return postureGrade({
      assets: this.estate.scores,
      failedAssets: this.estate.failedAssets + Number(this.header.triage_unavailable),
      malwareInAssets: this.estate.totals?.flaws.malware ?? this.malwareInAssets.length,
      exploitedInAssets: this.estate.totals?.flaws.exploited ?? exploited('affects_your_assets'),
      exploitedOnWatchlists:
        this.estate.totals?.exploitedOnWatchlists ?? exploited('on_your_watchlist'),
      newlyExploited: totals.newlyExploited,
      anomalies: this.estate.anomalies.length,
      isIntelCurrent: isRecent && totals.kev > 0 && !staleFeeds.includes('cisa-kev'),
    });
  }
}

async function currentEstate(
  now: Estate,
  results: Results | null,
  caller: Caller,
): Promise<ReportedEstate> {
  const accountId = caller.kind === 'account' ? caller.accountId : null;
  const anomalies = ((await results?.get('anomalies')) ?? []).filter(
    ({ account_id }) => account_id === accountId,
  );
  return {
    ...now,
    anomalies,
    failedAssets: now.coverage.assets_pending + now.stillUnscanned,
    totals: now,
    exposure: now,
  };
}

async function storedEstate(results: Results | null, caller: Caller): Promise<ReportedEstate> {
  const key = caller.kind === 'account' ? caller.accountId : '';
  const stored = caller.kind === 'anonymous' ? undefined : await results?.get('estate', key);
  const { assets, failedAssets = 0, ...estate } = stored ?? joinEstates([]);
  return {
    ...estate,
    failedAssets,
    scores: scoresOf(assets),
    scanned: assets.filter(({ scanned }) => scanned).length,
  };
}

/** Scans and watchlists are PRO features, and may name CVEs that a lower tier cannot see yet. */
function belowPro({ totals, exposure, ...estate }: ReportedEstate): ReportedEstate {
  return { ...estate, risks: [], findingCounts: joinEstates([]).findingCounts, watched: [] };
}
