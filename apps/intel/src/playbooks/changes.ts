import type { Playbook } from '#contracts';

const yesNo = (value: boolean): string => (value ? 'yes' : 'no');
const listed = (values: string[]): string => values.join(', ') || 'none';

/** What would change the plan. A drift in the score or in EPSS would not, until the level moves. */
function whatMatters({ supporting_evidence: evidence }: Playbook): Record<string, string> {
  return {
    'The threat level': evidence.threat_level,
    'Listing in CISA KEV': yesNo(evidence.cisa_kev),
    'Known exploitation': yesNo(evidence.exploited),
    'Known ransomware use': yesNo(evidence.known_ransomware_use),
    'The list of ransomware groups': listed(evidence.ransomware_groups),
    "CISA's due date": evidence.kev_due_date ?? 'none',
    "CISA's required action": evidence.kev_required_action ?? 'none',
    'The CVSS score': String(evidence.cvss?.score ?? 'unknown'),
    'Having an EPSS score': yesNo(Boolean(evidence.epss)),
    'The list of fixed versions': listed(evidence.fixed_versions),
    'The ATT&CK mapping': listed(evidence.techniques.map(({ id }) => id)),
    'The kind of flaw': evidence.inferred.flaw_kind,
    'The kind of product': evidence.inferred.product_kind,
  };
}

/** Without the lines that quote the CVE's title, as a new title is no news. */
function sourcedRules({ detections }: Playbook, wanted: string): string {
  const texts = detections.rules.filter(({ basis }) => basis === wanted).map(({ text }) => text);
  return texts.join('\n').replace(/^.*For CVE-.*$/gm, '');
}

export function changesSince(saved: Playbook, current: Playbook): string[] {
  const [before, now] = [whatMatters(saved), whatMatters(current)];
  const hasNew = (basis: string): boolean =>
    sourcedRules(saved, basis) !== sourcedRules(current, basis);
  return [
    ...Object.keys(now)
      .filter((name) => before[name] !== now[name])
      .map((name) => `${name} changed from "${before[name]}" to "${now[name]}".`),
    ...(hasNew('community') ? ['The community rules changed.'] : []),
    ...(hasNew('indicator') ? ['The linked indicators changed.'] : []),
  ];
}
