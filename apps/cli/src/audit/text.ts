import { groupBy, packageKey, type Upgrade } from '#inventory';
import { COLOURS, count, paint, plain } from '../checking/terminal.js';
import { type Finding, type NotChecked, placeOf, type Report } from './report.js';

const IDS_SHOWN = 3;

function listed(ids: string[]): string {
  const more = ids.length - IDS_SHOWN;
  return ids.slice(0, IDS_SHOWN).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

function stepsOf({ installed }: Upgrade): string {
  return installed
    .map(({ version, upgrade_to }) => `${version} → ${upgrade_to ?? 'no fix'}`)
    .join(', ');
}

function usageOf(finding: Finding): string {
  const { direct, dev, via, locations } = finding;
  const others = locations.length > 1 ? ` and ${count(locations.length - 1, 'other file')}` : '';
  const origin = via
    ? `through ${via.join(' > ')}`
    : { true: 'direct', false: 'transitive', undefined: '' }[`${direct}`];
  return [placeOf(finding) + others, origin, dev && 'development only'].filter(Boolean).join(', ');
}

function describe(upgrade: Upgrade, findings: [Finding, ...Finding[]]): string {
  const { name, severity, priority_score, fixes, remaining, introduces, malware } = upgrade;
  const exploited = findings.filter(({ cisa_kev }) => cisa_kev).map(({ id }) => id);
  const linked = findings.flatMap(({ id, related }) =>
    related
      .filter(({ cisa_kev }) => cisa_kev)
      .map((cve) => `${id} is related to ${cve.id}, which is exploited (CISA KEV).`),
  );

  const label = malware ? 'MALWARE' : `${severity}${upgrade.provisional ? '*' : ''}`;
  const outcome = [
    fixes.length > 0 && `fixes ${listed(fixes)}`,
    remaining.length > 0 && `${fixes.length > 0 ? 'leaves' : 'has'} ${listed(remaining)}`,
    introduces.length > 0 && `brings in ${listed(introduces)}`,
  ].filter(Boolean);
  const details = [
    ...(malware ? [upgrade.action] : []),
    ...(exploited.length > 0
      ? [`Exploited (CISA KEV): ${[...new Set(exploited)].join(', ')}.`]
      : []),
    ...new Set(linked),
    usageOf(findings[0]),
  ];
  const head = `${paint(COLOURS[severity], label.padEnd(8))} ${priority_score.toFixed(0).padStart(3)}`;
  const steps =
    malware && !upgrade.upgrade_to
      ? upgrade.installed.map(({ version }) => version).join(', ')
      : stepsOf(upgrade);
  return [
    `${head}  ${paint('bold', plain(`${name} ${steps}`))}  ${plain(outcome.join('; '))}`,
    ...details.map((line) => paint('dim', `${' '.repeat(14)}${plain(line)}`)),
  ].join('\n');
}

const FILE_GAPS: NotChecked['reason'][] = ['unreadable_file', 'no_lockfile'];

/** One entry of `not_checked` can stand for every package of an ecosystem, and several for one file. */
function uncheckedIn({ packages, not_checked }: Report): string {
  const files = new Set<string | undefined>();
  let skipped = 0;
  for (const { reason, file, name, ecosystem } of not_checked) {
    if (FILE_GAPS.includes(reason)) files.add(file);
    else if (name) skipped += 1;
    else if (reason !== 'stale_advisories')
      skipped += packages.filter((one) => one.ecosystem === ecosystem).length;
  }
  const parts = [
    skipped > 0 && `${count(skipped, 'package')} not checked`,
    files.size > 0 && `${count(files.size, 'file')} not checked in full`,
    not_checked.some(({ reason }) => reason === 'stale_advisories') && 'advisories out of date',
  ];
  return parts.filter(Boolean).join('; ');
}

function totalsOf(report: Report): string {
  const { findings, upgrades, suppressed, packages, files } = report;
  const fresh = findings.filter(({ in_baseline }) => !in_baseline).length;
  return [
    `${count(fresh, 'flaw')} in ${upgrades.length} of ${count(packages.length, 'package')}, from ${count(files.length, 'file')}`,
    findings.length > fresh && `${findings.length - fresh} more in the baseline`,
    suppressed.length > 0 && `${suppressed.length} suppressed`,
    uncheckedIn(report),
  ]
    .filter(Boolean)
    .join('; ');
}

export function asText(report: Report): string {
  const keyOf = ({ ecosystem, name }: Finding | Upgrade): string => packageKey(ecosystem, name);
  const byPackage = groupBy(
    report.findings.filter(({ in_baseline }) => !in_baseline),
    keyOf,
  );
  const upgrades = report.upgrades.map((one) =>
    describe(one, byPackage.get(keyOf(one)) as [Finding]),
  );
  const gaps = report.not_checked.map((gap) => {
    const accepted = gap.accepted ? ` Accepted until ${gap.accepted.expires}.` : '';
    return `${paint('yellow', 'Not checked')} ${plain([placeOf(gap), gap.message + accepted].filter(Boolean).join(': '))}`;
  });
  const notes = report.notes.map((note) => `${paint('dim', 'Note')} ${plain(note)}`);
  const heading =
    upgrades.length > 0 ? [paint('dim', 'Severity, priority, and what to upgrade')] : [];
  const footnote = report.upgrades.some(({ provisional }) => provisional)
    ? [paint('dim', '* No source rates the flaw, so MEDIUM is assumed.')]
    : [];
  const sections = [
    [...heading, ...upgrades, ...footnote],
    [...gaps, ...notes],
    [`${totalsOf(report)}.`],
  ];
  return sections
    .map((lines) => lines.join('\n'))
    .filter(Boolean)
    .join('\n\n');
}
