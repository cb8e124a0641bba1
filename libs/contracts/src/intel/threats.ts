import { z } from 'zod';
import { LEVELS } from '#scoring';
import { Triage } from '../core/triage.js';
import { RelatedCve } from './components.js';
import { Indicator } from './indicators.js';
import { intelList, intelReply } from './reply.js';

export const Cvss = z.object({
  score: z.number(),
  version: z.string(),
  vector: z.string().nullable(),
});

export const Epss = z.object({
  score: z.number().describe('Chance of exploitation in the 30 days after `date`, from 0 to 1.'),
  percentile: z.number().nullable(),
  date: z.iso.date(),
});

const Factor = z.object({
  name: z.string(),
  points: z.number(),
  max: z.number(),
  known: z.boolean().describe('False where the points are an assumption for missing evidence.'),
});

export const ThreatItem = z.object({
  id: z.string().describe("A CVE's, or that of an advisory which has no CVE."),
  type: z.literal('cve'),
  title: z.string(),
  names: z.array(z.string()).describe('What people call it, such as Log4Shell.'),
  threat_level: z.enum(LEVELS),
  priority_score: z.number(),
  provisional: z.boolean().describe('The score rests on an assumption for a missing CVSS or EPSS.'),
  reasoning: z.array(z.string()),
  factors: z.array(Factor).optional().describe('Pro and up.'),
  cisa_kev: z.boolean(),
  known_ransomware_use: z.boolean(),
  cvss: Cvss.nullable(),
  severity: z
    .enum([...LEVELS, 'NONE'])
    .nullable()
    .describe('The CVSS rating.'),
  epss: Epss.nullable(),
  vendor: z.string().nullable(),
  product: z.string().nullable(),
  published: z.iso.datetime().describe('The earliest publication by any source.'),
  updated_at: z.iso.datetime().describe("The latest change by a source's own date."),
  starter: z.boolean().describe('Known only from the dated starter set.'),
  triage: Triage.optional().describe('Where your account has triaged it. Pro and up.'),
  iocs: z
    .array(Indicator)
    .optional()
    .describe(
      'Active ones that a source links to it: up to 10 in a list, and 100 in the detail. Pro and up.',
    ),
});
export type ThreatItem = z.infer<typeof ThreatItem>;

export const Product = z.object({ vendor: z.string().nullable(), product: z.string() });
export type Product = z.infer<typeof Product>;

const AffectedPackage = z.object({
  ecosystem: z.string(),
  name: z.string(),
  fixed_versions: z.array(z.string()),
});

export const ThreatDetail = ThreatItem.extend({
  threat_level: z.enum(LEVELS).nullable().describe('Null for a rejected CVE.'),
  priority_score: z.number().nullable(),
  rejected: z.boolean(),
  description: z.string().nullable(),
  cwes: z.array(z.string()),
  products: z.array(Product),
  aliases: z
    .array(z.string())
    .describe('The ids of its advisories, such as GHSA, PYSEC and GO ids.'),
  packages: z.array(AffectedPackage).describe('By its advisories.'),
  related: z.array(RelatedCve).describe('CVEs that its advisories connect it with.'),
  malware: z.boolean().describe('The package itself is hostile.'),
  advisory_severity: z.enum(LEVELS).nullable().describe('The rating that its findings start from.'),
  kev: z
    .object({
      date_added: z.iso.date(),
      due_date: z.iso.date().nullable(),
      required_action: z.string().nullable(),
    })
    .nullable(),
  ssvc: z
    .object({
      exploitation: z.string().nullable(),
      automatable: z.string().nullable(),
      technical_impact: z.string().nullable(),
    })
    .nullable(),
  techniques: z.array(
    z.object({ id: z.string(), name: z.string(), basis: z.string(), tactics: z.array(z.string()) }),
  ),
  groups: z
    .array(z.object({ id: z.string(), name: z.string() }))
    .describe('Ransomware groups and their partners that have exploited it.'),
  references: z.array(z.string()),
  sources: z.array(z.object({ id: z.string(), name: z.string(), as_of: z.iso.datetime() })),
});
export type ThreatDetail = z.infer<typeof ThreatDetail>;

export const ThreatListReply = intelReply(intelList(ThreatItem));
export type ThreatListReply = z.infer<typeof ThreatListReply>;

export const ThreatReply = intelReply(ThreatDetail);
export type ThreatReply = z.infer<typeof ThreatReply>;
