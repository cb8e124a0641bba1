import { hash } from 'node:crypto';
import {
  advisoryUrl,
  findingSeverity,
  type Hit,
  hitsIn,
  type Match,
  packageKey,
  priorityOf,
  remediationFor,
} from '#inventory';
import type { Evidence } from '#scoring';
import type { AuditedPackage, Finding } from './report.js';

export interface Context {
  evidenceOf(cve: string): Evidence;
  today: string;
  /** The fingerprints of an earlier report. */
  baseline: Set<string>;
}

/** The most urgent first. */
export function findingsOf(matches: [AuditedPackage, Match][], context: Context): Finding[] {
  return matches
    .flatMap(([one, match]) =>
      hitsIn(one, match.hits).map((hit) => findingOf(one, hit, match, context)),
    )
    .sort((a, b) => b.priority_score - a.priority_score);
}

function findingOf(one: AuditedPackage, hit: Hit, { upgrade }: Match, context: Context): Finding {
  const { ecosystem, name, version, ...usage } = one as AuditedPackage &
    Record<'ecosystem' | 'version', string>;
  const { id, aliases, title, malware, fixed } = hit;
  const evidence = context.evidenceOf(id);
  const { score, level } = priorityOf(hit, evidence, context.today);
  const isInKev = (cve: string): boolean => context.evidenceOf(cve).exploitation !== undefined;
  // Without the version or the file, so that neither a small upgrade nor a move makes it new.
  const fingerprintAs = (flaw: string): string =>
    hash('sha256', `${packageKey(ecosystem, name)} ${flaw}`).slice(0, 32);
  return {
    ecosystem,
    name,
    version,
    id,
    aliases,
    title,
    severity: findingSeverity(hit.severity, isInKev(id)),
    provisional: !hit.severity && !isInKev(id),
    priority_score: score,
    threat_level: level,
    cisa_kev: isInKev(id),
    epss: evidence.epss?.score ?? null,
    malware,
    fixed_versions: fixed,
    upgrade,
    related: hit.related.map((cve) => ({ id: cve, cisa_kev: isInKev(cve) })),
    remediation: remediationFor(name, fixed[0], malware),
    url: advisoryUrl(hit.advisory),
    ...usage,
    fingerprint: fingerprintAs(id),
    // An advisory may have been given a CVE since.
    in_baseline: [id, ...aliases].some((flaw) => context.baseline.has(fingerprintAs(flaw))),
  };
}
