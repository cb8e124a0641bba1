import { type Match, upgradesFor } from '#inventory';
import { isAtLeast } from '#scoring';
import { EPSS, KEV, loadSignals, type Signals } from '../advisories/exploitation.js';
import { readBaseline } from '../checking/baseline.js';
import { EXIT, exitCodeOf } from '../checking/exit.js';
import { count } from '../checking/terminal.js';
import { asCycloneDx } from './cyclonedx.js';
import { findingsOf } from './findings.js';
import { matchPackages, withLocations } from './match.js';
import type { AuditOptions } from './options.js';
import { type Project, readProject } from './project.js';
import type { NotChecked, Report } from './report.js';
import { asSarif } from './sarif.js';
import { Suppressions } from './suppressions.js';
import { asText } from './text.js';
import { upload } from './upload.js';

const FORMATS = {
  text: asText,
  json: (report: Report): string => JSON.stringify(report, null, 2),
  sarif: asSarif,
  cyclonedx: asCycloneDx,
};

/** These make the whole run an error, whatever else it has found. */
const ERRORS: NotChecked['reason'][] = ['unreadable_file', 'no_advisories_for_ecosystem'];

export function runAudit(paths: string[], options: AuditOptions): Promise<number> {
  return exitCodeOf(async () => {
    const project = readProject(paths, options.exclude);
    const report = await audit(project, paths, options);
    process.stdout.write(`${FORMATS[options.format](report)}\n`);
    if (options.upload) await upload(project, options.upload, options.url);
    return exitCode(report, options);
  });
}

export async function audit(
  project: Project,
  paths: string[],
  options: AuditOptions,
): Promise<Report> {
  const today = new Date().toISOString().slice(0, 10);
  const known = options.baseline ? await readBaseline(options.baseline) : [];
  const baseline = new Set(known.map(({ fingerprint }) => fingerprint));
  const suppressions = new Suppressions(paths, options, project.packages, today);
  const packages = withLocations(project.packages);
  const { matches, notChecked, notes, sources } = await matchPackages(packages, options.advisories);
  const [kev, epss] = await signalsFor(
    matches.map(([, match]) => match),
    options,
  );
  const evidenceOf = (cve: string): object => ({ ...kev?.byCve.get(cve), ...epss?.byCve.get(cve) });
  const judged = findingsOf(matches, { evidenceOf, today, baseline }).map((finding) => ({
    finding,
    suppression: suppressions.of(finding),
  }));
  const findings = judged.flatMap(({ finding, suppression }) => (suppression ? [] : finding));
  const missing = [kev ? [] : 'KEV', epss ? [] : 'EPSS'].flat();
  return {
    files: project.files,
    packages,
    findings,
    upgrades: upgradesFor(findings.filter(({ in_baseline }) => !in_baseline)),
    suppressed: judged.flatMap(({ finding, suppression }) =>
      suppression ? { ...finding, suppression } : [],
    ),
    not_checked: [...gapsIn(project), ...notChecked].map((gap) => ({
      ...gap,
      accepted: suppressions.accepting(gap),
    })),
    notes: [
      ...project.notes.map(({ file, message }) => `${file}: ${message}`),
      ...notes,
      ...suppressions.notes,
      ...(findings.length > 0 && missing.length > 0
        ? [`The order is without ${missing.join(' and ')}. See --kev and --epss.`]
        : []),
    ],
    sources: { advisories: sources, kev: kev?.asOf ?? null, epss: epss?.asOf ?? null },
  };
}

async function signalsFor(matches: Match[], options: AuditOptions): Promise<(Signals | null)[]> {
  const cves = new Set(matches.flatMap(({ hits }) => hits.map(({ id }) => id)));
  if (cves.size === 0) return [];
  const downloads = options.advisories === undefined;
  return Promise.all([
    loadSignals(KEV, cves, { file: options.kev, downloads }),
    loadSignals(EPSS, cves, { file: options.epss, downloads }),
  ]);
}

function gapsIn({ problems, unlocked }: Project): NotChecked[] {
  return [
    ...problems.map((problem) => ({ reason: 'unreadable_file' as const, ...problem })),
    ...unlocked.map((manifest) => ({ reason: 'no_lockfile' as const, ...manifest })),
  ];
}

function exitCode({ findings, not_checked }: Report, { failOn }: AuditOptions): number {
  const gaps = not_checked.filter(({ accepted }) => !accepted);
  if (gaps.some(({ reason }) => ERRORS.includes(reason))) return EXIT.error;
  const counted = failOn === 'NONE' ? [] : findings.filter(({ in_baseline }) => !in_baseline);
  if (counted.some(({ severity }) => failOn !== 'NONE' && isAtLeast(severity, failOn)))
    return EXIT.findings;
  const unrated = counted.filter(({ provisional }) => provisional).length;
  if (unrated > 0)
    console.error(`No source rates ${count(unrated, 'flaw')}, which may be ${failOn}.`);
  return unrated + gaps.length > 0 ? EXIT.error : EXIT.passed;
}
