// How to see an attack, and what to do then.
import type { Detections, Playbook } from '#contracts';
import { exposureQuery, huntFor } from '#detections';
import type { Brief } from '../dossiers/dossier.js';
import { fixStep, usesRansomware } from './actions.js';

/** No sentence depends on indicators, so a saved playbook loses only its rules when filtered. */
export function detectionGuidance({ forProduct, forFlaw }: Brief, { rules }: Detections): string[] {
  const sigma = rules.filter(({ format, basis }) => format === 'sigma' && basis !== 'indicator');
  const deploy = sigma.map(
    ({ title, basis, log_source }) => `Deploy the ${basis} rule "${title}" on ${log_source} logs.`,
  );
  return [
    `Collect ${forProduct.logs}.`,
    ...(deploy.length > 0
      ? deploy
      : ['No general rule fits this flaw, so rely on the hunt and on these signs.']),
    ...forFlaw.signs.map((sign) => `Watch for: ${sign}`),
  ];
}

export function huntingGuide(
  brief: Brief,
  { rules }: Detections,
): Playbook['threat_hunting_guide'] {
  const rule = rules.find(({ format, basis }) => format === 'kql' && basis === 'heuristic');
  const hunt = rule
    ? { query: rule.text, lists: `${rule.title}.` }
    : huntFor(brief.facts, brief.profile);
  return {
    suggested_query: hunt.query,
    purpose: hunt.lists,
    look_for: brief.forFlaw.signs,
    exposure_query: exposureQuery(brief.facts),
  };
}

function escalation(brief: Brief): string {
  if (brief.threat.malware)
    return 'Open an incident for every install, as installing it is enough to run it.';
  return usesRansomware(brief)
    ? 'Call the incident lead at once on any sign of success, as ransomware may follow within hours.'
    : 'Open an incident on any sign of success. Record a failed attempt, and block its source.';
}

export function socPlaybook(brief: Brief): Playbook['soc_playbook'] {
  const { name, threat, forProduct, forFlaw } = brief;
  const remedy = threat.malware
    ? 'the release is gone from every machine and cache'
    : 'the fix is running';
  return [
    {
      stage: 'Triage',
      action: `Check whether the system runs a version of ${name} that has ${threat.id}.`,
    },
    {
      stage: 'Investigate',
      action: `Read ${forProduct.logs} round the time of the alert. ${forFlaw.signs.join(' ')}`,
    },
    { stage: 'Escalate', action: escalation(brief) },
    { stage: 'Contain', action: forProduct.isolate },
    { stage: 'Close', action: `Confirm that ${remedy}. ${forFlaw.afterwards}` },
  ];
}

/** The phases of NIST SP 800-61 revision 2, with the functions that revision 3 relates to them. */
export function incidentResponse(brief: Brief): Playbook['incident_response_playbook'] {
  const { name, threat, forProduct, forFlaw } = brief;
  return [
    {
      phase: 'Preparation',
      csf_functions: ['Govern', 'Identify', 'Protect'],
      actions: [
        `Agree who may take ${name} out of service.`,
        `Keep ${forProduct.logs} where an intruder cannot erase them.`,
      ],
    },
    {
      phase: 'Detection and Analysis',
      csf_functions: ['Detect', 'Identify'],
      actions: [
        ...forFlaw.signs,
        `Find the first sign, which may be older than ${threat.published.slice(0, 10)}, when the flaw became public.`,
      ],
    },
    {
      phase: 'Containment, Eradication and Recovery',
      csf_functions: ['Respond', 'Recover', 'Identify'],
      actions: [forProduct.isolate, forFlaw.afterwards, forProduct.rebuild, fixStep(brief)],
    },
    {
      phase: 'Post-Incident Activity',
      csf_functions: ['Identify'],
      actions: [
        `Record how long ${name} stayed ${threat.malware ? 'installed' : 'unfixed'}, and why.`,
        'Have counsel decide whether what was reached must be reported.',
      ],
    },
  ];
}
