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
  triagingAccount,
  visibilityOf,
} from '#contracts';
import type { Bus } from '#platform';
import { type Posture, postureGrade } from '#scoring';
import {
  type AccountPosture,
  type Intelligence,
  joinEstates,
  NO_INTELLIGENCE,
} from '../store/published.js';
import { Results } from '../store/results.js';
import { lastRun } from '../store/run.entity.js';
import { afterTriage } from './triage.js';

/** KEV is not updated at weekends and on holidays. */
const CURRENT_DAYS = 7;

export function scopeOf({ kind }: Caller): ReportScope {
  return ({ anonymous: 'public', account: 'account', admin: 'platform' } as const)[kind];
}

/** The last completed run, as one caller may see it. */
export class ReportData {
  private constructor(
    readonly header: ReportHeader,
    readonly intelligence: Intelligence,
    readonly estate: AccountPosture,
  ) {}

  static async of(db: EntityManager, bus: Bus, caller: Caller): Promise<ReportData> {
    const run = await lastRun(db, 'completed');
    const results = run && new Results(db, run.id);
    const intelligence =
      (await results?.get('intelligence', visibilityOf(caller))) ?? NO_INTELLIGENCE;
    const stored = { intelligence, estate: await estateOf(results, caller), isPartial: false };
    const accountId = triagingAccount(caller);
    const current = accountId ? await afterTriage(bus, accountId, stored) : stored;
    const header = {
      scope: scopeOf(caller),
      job_id: run?.id ?? null,
      generated_at: run?.endedAt?.toISOString() ?? null,
      data_as_of: intelligence.asOf,
      stale_feeds: intelligence.staleFeeds,
      triage_unavailable: current.isPartial,
    };
    return new ReportData(header, current.intelligence, current.estate);
  }

  exposureTo({ id }: { id: string }): Exposure {
    if (this.estate.inAssets.includes(id)) return 'affects_your_assets';
    return this.estate.watched.includes(id) ? 'on_your_watchlist' : 'review';
  }

  cvesWith(exposure: Exposure): ActiveCve[] {
    return this.intelligence.cves.filter((cve) => this.exposureTo(cve) === exposure);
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
      assets: this.estate.assets,
      failedAssets: this.estate.failedAssets,
      exploitedInAssets: exploited('affects_your_assets'),
      exploitedOnWatchlists: exploited('on_your_watchlist'),
      newlyExploited: totals.newlyExploited,
      anomalies: this.estate.anomalies.length,
      isIntelCurrent: isRecent && totals.kev > 0 && !staleFeeds.includes('cisa-kev'),
    });
  }
}

async function estateOf(results: Results | null, caller: Caller): Promise<AccountPosture> {
  const none = joinEstates([]);
  if (caller.kind === 'anonymous') return none;
  const estate =
    (await results?.get('estate', caller.kind === 'admin' ? '' : caller.accountId)) ?? none;
  if (callerHasTier(caller, 'PRO')) return estate;
  // Scans and watchlists are PRO features, and may name CVEs that a lower tier cannot see yet.
  return { ...estate, risks: [], findingCounts: none.findingCounts, watched: [] };
}
