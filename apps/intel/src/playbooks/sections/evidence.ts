import type { Playbook, SupportingEvidence } from '#contracts';
import type { Brief } from '../dossiers/dossier.js';
import { techniqueView } from '../dossiers/techniques.js';
import { groupNames } from './actions.js';

const MAX_LINKS = 8;
const ADVISORY = /advisor|psirt|security|bulletin|support|update-guide|\/kb/i;

export function references({ threat, techniques }: Brief): Playbook['references'] {
  const own = `https://www.cve.org/CVERecord?id=${threat.id}`;
  const links = threat.references
    .filter((url) => URL.canParse(url) && url !== own)
    .toSorted((a, b) => Number(ADVISORY.test(b)) - Number(ADVISORY.test(a)))
    .slice(0, MAX_LINKS);
  const kev = `https://www.cisa.gov/known-exploited-vulnerabilities-catalog?field_cve=${threat.id}`;
  return [
    ...links.map((url) => ({ label: new URL(url).hostname, url })),
    ...(threat.id.startsWith('CVE-') ? [{ label: 'CVE record', url: own }] : []),
    ...(threat.cisa_kev ? [{ label: 'CISA KEV', url: kev }] : []),
    ...techniques.map(({ id, name }) => ({
      label: `ATT&CK ${id} ${name}`,
      url: `https://attack.mitre.org/techniques/${encodeURI(id.replace('.', '/'))}/`,
    })),
  ];
}

function unknowns({ threat, profile, fixedVersions }: Brief): string[] {
  const gaps: [boolean, string][] = [
    [fixedVersions.length === 0, 'No fixed version is known.'],
    [
      !threat.cvss?.vector,
      'No CVSS vector is known, so how it is reached is read from its description.',
    ],
    [!threat.epss, 'No EPSS score is known.'],
    [profile.flaw === 'unknown', 'The kind of flaw is not stated.'],
    [
      profile.product === 'unknown',
      'The kind of product could not be told, so the advice is general.',
    ],
  ];
  return gaps.filter(([isGap]) => isGap).map(([, sentence]) => sentence);
}

export function supportingEvidence(brief: Brief): SupportingEvidence {
  const { threat, profile } = brief;
  return {
    cve_id: threat.id,
    title: threat.title,
    vendor: threat.vendor,
    product: threat.product,
    threat_level: threat.threat_level,
    priority_score: threat.priority_score,
    provisional: threat.provisional,
    reasoning: threat.reasoning,
    cvss: threat.cvss,
    epss: threat.epss,
    cwes: threat.cwes,
    cisa_kev: threat.cisa_kev,
    kev_date_added: threat.kev?.date_added ?? null,
    kev_due_date: threat.kev?.due_date ?? null,
    kev_required_action: threat.kev?.required_action ?? null,
    exploited: brief.isExploited,
    known_ransomware_use: threat.known_ransomware_use,
    ransomware_groups: groupNames(brief),
    fixed_versions: brief.fixedVersions,
    techniques: brief.techniques.map(techniqueView),
    inferred: {
      product_kind: profile.product,
      platform: profile.platform,
      flaw_kind: profile.flaw,
      reach: profile.reach,
    },
    unknown: unknowns(brief),
    sources: threat.sources.map(({ name }) => name),
  };
}
