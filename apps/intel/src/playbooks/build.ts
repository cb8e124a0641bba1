import type { Playbook, ThreatDetail } from '#contracts';
import { profileOf } from '#detections';
import { FLAW_ADVICE } from './advice/by-flaw.js';
import { MALWARE_ADVICE, packageAdvice } from './advice/by-package.js';
import { PRODUCT_ADVICE } from './advice/by-product.js';
import { detectionsOf } from './dossiers/detections.js';
import { type Brief, type Dossier, factsOf } from './dossiers/dossier.js';
import { checklist, executiveAdvisory, immediateActions } from './sections/actions.js';
import { architectureGuidance } from './sections/architecture.js';
import { references, supportingEvidence } from './sections/evidence.js';
import {
  detectionGuidance,
  huntingGuide,
  incidentResponse,
  socPlaybook,
} from './sections/response.js';

const PACKAGES_NAMED = 3;

export function buildPlaybook(dossier: Dossier): Playbook {
  const brief = briefOf(dossier);
  const detections = detectionsOf(brief.facts, dossier.links);
  return {
    risk_tier: dossier.threat.threat_level,
    immediate_actions: immediateActions(brief),
    detection_guidance: detectionGuidance(brief, detections),
    threat_hunting_guide: huntingGuide(brief, detections),
    soc_playbook: socPlaybook(brief),
    incident_response_playbook: incidentResponse(brief),
    executive_advisory: executiveAdvisory(brief),
    security_architecture_guidance: architectureGuidance(brief),
    operational_checklist: checklist(brief),
    references: references(brief),
    detections,
    supporting_evidence: supportingEvidence(brief),
  };
}

function briefOf(dossier: Dossier): Brief {
  const { threat } = dossier;
  const facts = factsOf(threat);
  const profile = profileOf(facts);
  const isPackage = profile.product === 'library' && threat.packages.length > 0;
  // Memory corruption in a kernel is used to gain rights, and is hunted as that.
  const gainsRights =
    profile.reach === 'local' &&
    profile.flaw === 'memory_corruption' &&
    profile.product === 'operating_system';
  return {
    ...dossier,
    facts,
    profile,
    name: (isPackage && packageNames(threat)) || productName(threat),
    forProduct: isPackage ? packageAdvice(threat) : PRODUCT_ADVICE[profile.product],
    forFlaw: threat.malware
      ? MALWARE_ADVICE
      : FLAW_ADVICE[gainsRights ? 'privilege_escalation' : profile.flaw],
  };
}

/** A CVE's record often names the project, where its advisories name the packages to upgrade. */
function packageNames({ packages }: ThreatDetail): string {
  const names = [...new Set(packages.map(({ name }) => name))];
  const more = names.length > PACKAGES_NAMED ? ' or a related package' : '';
  return names.slice(0, PACKAGES_NAMED).join(' or ') + more;
}

function productName({ vendor, product }: ThreatDetail): string {
  if (!product) return 'the affected product';
  if (/^multiple /i.test(product))
    return `the affected ${vendor ?? 'vendor'} ${product.slice('multiple '.length).toLowerCase()}`;
  const repeatsVendor = !vendor || product.toLowerCase().startsWith(vendor.toLowerCase());
  return repeatsVendor ? product : `${vendor} ${product}`;
}
