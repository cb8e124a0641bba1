// The kinds of reference data, in our own terms.
import { z } from 'zod';
import { AI_THREAT_TYPES, Technique } from '#contracts';
import { LEVELS } from '#scoring';
import { Claim, CLAIM_LIMITS, CveId, storable, Time, VersionSpan } from './claim.js';

const name = storable(CLAIM_LIMITS.name);
const prose = storable(CLAIM_LIMITS.description);
const url = storable(CLAIM_LIMITS.url);

const AffectedPackage = z.object({
  ecosystem: name,
  name: storable(500),
  spans: z.array(VersionSpan.extend({ below: name.optional() })),
  /** Affected too, whatever the spans say. */
  versions: z.array(name),
});

export const Advisory = z.object({
  title: name,
  /** The source gives none, so the title is the start of its description. */
  titleInferred: z.boolean(),
  description: prose.optional(),
  published: Time,
  modified: Time,
  cves: z.array(CveId),
  aliases: z.array(name),
  related: z.array(CveId).optional(),
  cvss: Claim.shape.cvss,
  severity: z.enum(LEVELS).optional(),
  cwes: Claim.shape.cwes,
  packages: z.array(AffectedPackage),
});
export type Advisory = z.infer<typeof Advisory>;

const TechniqueMapping = z.object({
  cve: CveId,
  technique: name,
  name,
  role: name,
  comment: prose.optional(),
});

const SigmaRule = z.object({
  title: name,
  author: storable(1000),
  status: name.optional(),
  level: name.optional(),
  cves: z.array(CveId),
  techniques: z.array(name),
  url,
  /** It has placeholders that a site must fill in. */
  needsValues: z.boolean(),
  text: storable(200_000),
});

export const PROFILE_TYPES = ['actor', 'malware', 'ransomware'] as const;

/** What one source says of an actor, a malware family or a ransomware group. */
export const Profile = z.object({
  type: z.enum(PROFILE_TYPES),
  name,
  aliases: z.array(name),
  description: prose.optional(),
  url: url.optional(),
  techniques: z.array(name).optional(),
  cves: z.array(CveId).optional(),
  /** What its source calls some of those. */
  cveNames: z.array(z.object({ cve: CveId, name })).optional(),
  /** Of an actor or a family: its source describes it as dealing in ransomware. */
  extorts: z.boolean().optional(),
  /** Named only by a report's title, so it adds to a known group and makes no new one. */
  mentionOnly: z.boolean().optional(),
  victims: z.int().optional(),
  firstSeen: Time.optional(),
  lastSeen: Time.optional(),
});
export type Profile = z.infer<typeof Profile>;

/** A post on a leak site. Nothing that names the victim is kept, not even a hash. */
export const VictimClaim = z.object({
  group: name,
  discovered: Time,
  sector: name.optional(),
  country: name.optional(),
});
export type VictimClaim = z.infer<typeof VictimClaim>;

export const WarningList = z.object({
  name,
  match: z.enum(['cidr', 'hostname', 'string']),
  entries: z.array(storable(300)),
});
export type WarningList = z.infer<typeof WarningList>;

/** An ATLAS technique or case study. */
export const AiEntry = z.object({
  type: z.enum(AI_THREAT_TYPES),
  title: name,
  summary: prose,
  severity: z.enum(LEVELS),
  published: Time,
  url,
});

export const BODIES = {
  advisory: Advisory,
  technique: Technique,
  mapping: TechniqueMapping,
  'sigma-rule': SigmaRule,
  profile: Profile,
  'victim-claim': VictimClaim,
  'warning-list': WarningList,
  'ai-entry': AiEntry,
};
