import type { ThreatDetail, ThreatLinks } from '#contracts';
import type { FlawFacts, Profile } from '#detections';
import type { Level } from '#scoring';
import type { FlawAdvice } from '../advice/by-flaw.js';
import type { ProductAdvice } from '../advice/by-product.js';
import type { PlaybookTechnique } from './techniques.js';

/** All that a playbook is made from. The same dossier always gives the same playbook. */
export interface Dossier {
  threat: ThreatDetail & { threat_level: Level; priority_score: number };
  links: ThreatLinks;
  techniques: PlaybookTechnique[];
  fixedVersions: string[];
  /** By the same evidence as the priority score. */
  isExploited: boolean;
}

/** A dossier with what every section derives from it. */
export interface Brief extends Dossier {
  facts: FlawFacts;
  profile: Profile;
  /** The product, as it reads in a sentence. */
  name: string;
  forProduct: ProductAdvice;
  forFlaw: FlawAdvice;
}

export function factsOf(threat: ThreatDetail): FlawFacts {
  const { id, title, description, vendor, product, cwes, cvss } = threat;
  const ecosystems = [...new Set(threat.packages.map(({ ecosystem }) => ecosystem))];
  return {
    id,
    title,
    description,
    vendor,
    product,
    cwes,
    vector: cvss?.vector ?? null,
    ecosystems,
    packages: threat.packages.map(({ name }) => name),
    malware: threat.malware,
  };
}
