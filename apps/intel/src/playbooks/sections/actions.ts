// What to do before any attack is seen.
import type { Playbook } from '#contracts';
import { FLAW_KINDS } from '#detections';
import { malwareAdvice } from '#inventory';
import type { Level } from '#scoring';
import type { Brief } from '../dossiers/dossier.js';

const URGENCY: Record<Level, string> = {
  CRITICAL: 'Treat it as an emergency change, today where it is exposed',
  HIGH: 'Fix it ahead of the normal cycle, within days',
  MEDIUM: 'Fix it in the next planned cycle',
  LOW: 'Fix it with routine updates',
};

export function fixStep({ fixedVersions, name, threat }: Brief): string {
  if (threat.malware)
    return `Remove that release of ${name}. Its advisory under references says which are hostile.`;
  if (fixedVersions.length === 0 && threat.packages.length > 0)
    return `No fixed version of ${name} is known. Replace it, or stop using the affected feature.`;
  return fixedVersions.length > 0
    ? `Upgrade to the fixed release of your branch, or a later one: ${fixedVersions.join(', ')}.`
    : `Update ${name}. The loaded sources name no fixed version, so take it from the advisory under references.`;
}

function kevStep({ threat: { kev } }: Brief): string[] {
  if (!kev?.required_action) return [];
  const due = kev.due_date ? `, by ${kev.due_date}` : '';
  return [`CISA requires this of US federal agencies${due}: ${kev.required_action}`];
}

function relatedSteps({ threat }: Brief): string[] {
  const exploited = threat.related.filter(({ cisa_kev }) => cisa_kev);
  return exploited.map(
    ({ id }) =>
      `Its advisory connects it with ${id}, which CISA lists as exploited. Read that playbook too.`,
  );
}

/** Findings show severity and playbooks show urgency, so a reader of both must be told why they differ. */
function severityNote({ threat }: Brief): string[] {
  const severity = threat.cisa_kev ? null : (threat.advisory_severity ?? threat.severity);
  if (!severity || severity === threat.threat_level) return [];
  return [
    `Its severity is ${severity}, which says how bad an attack would be. The rating of ${threat.threat_level} also weighs how likely one is.`,
  ];
}

export function usesRansomware({ threat, links }: Brief): boolean {
  return threat.known_ransomware_use || links.groups.length > 0;
}

export function groupNames({ links }: Brief): string[] {
  return links.groups.map(({ name }) => name).sort();
}

function ransomwareStep(brief: Brief): string[] {
  if (!usesRansomware(brief)) return [];
  const names = groupNames(brief).slice(0, 5);
  const groups = names.length > 0 ? ` (${names.join(', ')})` : '';
  return [
    `Ransomware groups have used it${groups}. Check that an offline backup exists and restores.`,
  ];
}

export function immediateActions(brief: Brief): string[] {
  const { name, forProduct, forFlaw, isExploited } = brief;
  return [
    ...(brief.threat.malware ? [malwareAdvice(name)] : []),
    `Find every install of ${name}: ${forProduct.find}`,
    fixStep(brief),
    ...kevStep(brief),
    ...relatedSteps(brief),
    forProduct.meanwhile,
    forFlaw.harden,
    ...(isExploited
      ? [
          `It is exploited, and a patch removes no intruder. Save ${forProduct.logs}, and hunt in them.`,
        ]
      : []),
    ...ransomwareStep(brief),
  ];
}

function whoCanAttack({ profile: { reach, needsAccount } }: Brief): string {
  if (reach === 'user') return 'It takes one of your people opening a crafted page, link or file.';
  if (reach === 'local') return 'The attacker must already be able to run a program on the system.';
  if (reach === 'unknown') return 'The record does not say what access an attacker needs.';
  if (needsAccount === null) return 'It can be attacked over the network.';
  return `It can be attacked over the network, ${needsAccount ? 'by anyone with an' : 'with no'} account.`;
}

export function executiveAdvisory(brief: Brief): string {
  const { threat, profile, name, forFlaw, isExploited } = brief;
  if (threat.malware) {
    return `${threat.id} is malware in ${name}, rated CRITICAL. Its authors can ${forFlaw.gives}. If you installed it, treat that as an incident.`;
  }
  const kind = profile.flaw === 'unknown' ? 'a flaw' : FLAW_KINDS[profile.flaw].label;
  const use = usesRansomware(brief)
    ? 'Attackers have used it, ransomware groups among them.'
    : 'Attackers have used it.';
  return [
    `${threat.id} is ${kind} in ${name}, rated ${threat.threat_level}${threat.provisional ? ' on incomplete data' : ''}.`,
    ...severityNote(brief),
    `An attacker can ${forFlaw.gives}.`,
    whoCanAttack(brief),
    isExploited ? use : 'No loaded source reports attacks.',
    `${URGENCY[threat.threat_level]}, if you run this product.`,
  ].join(' ');
}

export function checklist(brief: Brief): Playbook['operational_checklist'] {
  const { name, threat, forProduct, isExploited } = brief;
  const { owner } = forProduct;
  if (threat.malware) {
    return [
      {
        item: `Every machine and build runner that installed that release of ${name} is listed.`,
        owner,
      },
      { item: 'Each is isolated, and rebuilt from a clean image.', owner },
      {
        item: 'Every secret that they could read is rotated, and its use since is reviewed.',
        owner: 'SOC',
      },
      {
        item: 'The release is blocked in the package proxy, and gone from caches and images.',
        owner,
      },
    ];
  }
  const due = threat.kev?.due_date ? ` CISA's due date is ${threat.kev.due_date}.` : '';
  return [
    { item: `Every install of ${name} is listed, with its version and who can reach it.`, owner },
    { item: `Each is fixed, and its running version has been checked.${due}`, owner },
    {
      item: 'Each that cannot be fixed yet has a workaround, a named owner and an end date.',
      owner: 'Risk owner',
    },
    { item: `We collect ${forProduct.logs}.`, owner: 'SOC' },
    ...(isExploited
      ? [
          {
            item: `The hunt has covered the time since ${threat.published.slice(0, 10)}, or as far back as logs go.`,
            owner: 'SOC',
          },
        ]
      : []),
    ...(usesRansomware(brief)
      ? [{ item: 'A restore from offline backup has been tested.', owner: 'Backup team' }]
      : []),
  ];
}
