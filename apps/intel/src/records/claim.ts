import { z } from 'zod';
import { parseTime, storableText } from '#contracts';

export const CVE_ID = /^CVE-\d{4}-\d{4,19}$/;

/** Longer values are cut when a feed is read. */
export const CLAIM_LIMITS = {
  name: 200,
  description: 8000,
  url: 2000,
  products: 200,
  references: 100,
  cwes: 20,
  names: 5,
  versionedProducts: 30,
  spans: 60,
};

export function storable(max: number): z.ZodString {
  return z
    .string()
    .max(max)
    .refine((text) => text === storableText(text), { error: 'has a NUL or a lone surrogate' });
}

const isTime = (text: string): boolean => parseTime(text) !== null;
const name = storable(CLAIM_LIMITS.name);

export const CveId = z.string().regex(CVE_ID);
export const Day = z.iso.date().refine(isTime);
export const Time = z.iso.datetime().refine(isTime);

/** Versions from `from`, up to but not `before`, or up to and with `through`. */
export const VersionSpan = z.object({
  from: name.optional(),
  before: name.optional(),
  through: name.optional(),
});
export type VersionSpan = z.infer<typeof VersionSpan>;

/** What one source says of one CVE. What it does not say is left out. */
export const Claim = z.object({
  /** A time, or a bare day where the source gives no more. */
  published: z.union([Time, Day]).optional(),
  /** Who issued the id: a short name, or the name in its mail domain. */
  assigner: name.optional(),
  rejected: z.boolean().optional(),
  title: name.optional(),
  /** What people call it, such as Heartbleed. */
  names: z.array(name).max(CLAIM_LIMITS.names).optional(),
  description: storable(CLAIM_LIMITS.description).optional(),
  cvss: z
    .object({ score: z.number().min(0).max(10), version: name, vector: name.nullable() })
    .optional(),
  cwes: z.array(name).max(CLAIM_LIMITS.cwes).optional(),
  products: z
    .array(z.object({ vendor: name.nullable(), product: name }))
    .max(CLAIM_LIMITS.products)
    .optional(),
  /** By the keys of a vendor and product. One that is not here may be affected in any version. */
  versions: z
    .array(z.object({ vendor: z.string(), product: z.string(), spans: z.array(VersionSpan) }))
    .max(CLAIM_LIMITS.versionedProducts)
    .optional(),
  references: z.array(storable(CLAIM_LIMITS.url)).max(CLAIM_LIMITS.references).optional(),
  ssvc: z
    .object({
      date: Day,
      exploitation: name.nullable(),
      automatable: name.nullable(),
      technicalImpact: name.nullable(),
    })
    .optional(),
  kev: z
    .object({
      dateAdded: Day,
      dueDate: Day.nullable(),
      requiredAction: storable(CLAIM_LIMITS.description).nullable(),
      ransomware: z.boolean(),
    })
    .optional(),
  exploit: z.enum(['weaponised', 'proof-of-concept']).optional(),
  usedByRansomware: z.boolean().optional(),
  /** The source knows the product to be AI software. Others are judged by name. */
  aiSoftware: z.boolean().optional(),
});
export type Claim = z.infer<typeof Claim>;

/** `asOf` is the source's own date for this version of the record. */
export const ClaimRecord = z.object({ cveId: CveId, asOf: Time, claim: Claim });
export type ClaimRecord = z.infer<typeof ClaimRecord>;
