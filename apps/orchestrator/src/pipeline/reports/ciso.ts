import type { ActiveCve, CisoReport } from '#contracts';
import type { Intelligence } from '../store/published.js';
import { actionOf, summaryOf } from './ciso-summary.js';
import type { ReportData } from './report-data.js';

const MAX_NAMED = 10;

export function cisoReport(view: ReportData): CisoReport {
  const { totals, cves } = view.intelligence;
  const { grade, score, provisional, reasons } = view.posture;
  const { exposure } = view.estate;
  return {
    ...view.header,
    actions: exposure?.upgrades ?? [],
    exposure: exposure
      ? {
          open_flaws: exposure.flaws.open,
          exploited: exposure.flaws.exploited,
          malware: exposure.flaws.malware,
          coverage: exposure.coverage,
          last_30_days: exposure.changes,
        }
      : null,
    posture_grade: grade,
    posture_score: score,
    provisional,
    grade_reasons: reasons,
    executive_summary: summaryOf(view),
    cve_counts: {
      active: totals.active,
      critical: totals.critical,
      high: totals.high,
      cisa_kev: totals.kev,
      newly_exploited: totals.newlyExploited,
      analysed: cves.length,
    },
    cisa_kev_entries: cves.filter(({ kev }) => kev).map((cve) => view.reported(cve)),
    mitre_ttps: ttpsOf(view.intelligence),
    recommendations: recommendationsOf(view),
  };
}

/** The techniques that the analysed CVEs enable, the commonest first. None was seen on your systems. */
function ttpsOf({ techniques }: Intelligence): CisoReport['mitre_ttps'] {
  const ttps = new Map<string, CisoReport['mitre_ttps'][number]>();
  for (const [cveId, mapped] of Object.entries(techniques)) {
    for (const { basis, ...technique } of mapped) {
      const ttp = ttps.get(technique.id) ?? { ...technique, cves: [], curated: 0 };
      ttp.cves.push(cveId);
      if (basis === 'curated') ttp.curated++;
      ttps.set(technique.id, ttp);
    }
  }
  return [...ttps.values()].sort(
    (a, b) => b.cves.length - a.cves.length || a.id.localeCompare(b.id),
  );
}

type Advice = { action: string; cves: string[] }[];

function about(cves: ActiveCve[], action: string): Advice {
  return cves.length > 0 ? [{ action, cves: cves.slice(0, MAX_NAMED).map(({ id }) => id) }] : [];
}

function when(applies: boolean, action: string): Advice {
  return applies ? [{ action, cves: [] }] : [];
}

/** What is known of the reader's own systems comes before what is only going on in the world. */
function recommendationsOf(view: ReportData): CisoReport['recommendations'] {
  const { estate, intelligence } = view;
  const critical = estate.findingCounts.CRITICAL;
  const unchecked = view.cvesWith('review').filter(({ exploited }) => exploited);
  const advice = [
    ...(estate.exposure?.upgrades.map((one) => ({
      action: actionOf(one),
      cves: [...one.fixes, ...one.remaining].slice(0, MAX_NAMED),
    })) ?? [
      ...about(
        view.malwareInAssets,
        'A component of your assets is malware. Isolate every machine and build runner that installed it, rotate every secret that they could read, and rebuild them without it.',
      ),
      ...about(
        view.cvesWith('affects_your_assets').filter(({ malware }) => !malware),
        'Upgrade the components of your assets that have these flaws.',
      ),
    ]),
    ...when(
      critical > 0,
      `Fix the CRITICAL findings on your assets (${critical}), which the AI posture report lists.`,
    ),
    ...when(
      estate.anomalies.length > 0,
      `Look into the signs of API abuse (${estate.anomalies.length}) in the AI posture report.`,
    ),
    ...about(
      view.cvesWith('on_your_watchlist').filter(({ malware }) => malware),
      'A package on your watchlists is malware. Isolate every machine that installed it, and rotate its secrets.',
    ),
    ...about(
      view.cvesWith('on_your_watchlist').filter(({ malware }) => !malware),
      'Patch the products on your watchlists that have these flaws.',
    ),
    ...about(
      unchecked.filter(({ ransomware }) => ransomware),
      'Check for these flaws, which ransomware has used, and test a restore from offline backup.',
    ),
    ...about(
      unchecked.filter(({ ransomware, reach }) => !ransomware && reach === 'network'),
      'Check what faces the internet for these exploited flaws, and hunt where you find one.',
    ),
    ...about(
      unchecked.filter(({ ransomware, reach }) => !ransomware && reach !== 'network'),
      'Confirm that computers and phones have the updates for these exploited flaws.',
    ),
    ...when(intelligence.asOf === null, 'Let the feeds sync, or import feed files.'),
    ...when(
      view.header.stale_feeds.length > 0,
      `Bring the stale feeds up to date: ${view.header.stale_feeds.join(', ')}.`,
    ),
    ...when(
      estate.scores.count === 0,
      'Register your assets with their lockfiles, so that this report can say what affects you.',
    ),
  ];
  return advice.map((step, index) => ({ priority: index + 1, ...step }));
}
