import { z } from 'zod';

export const Publisher = z
  .object({ name: z.string(), website: z.string().nullable(), contact: z.string().nullable() })
  .describe("The account's own name and identity, where it has set its branding.");
export type Publisher = z.infer<typeof Publisher>;

/** What white-label feeds and reports carry. The id and the times are those of its STIX identity. */
export interface Brand extends Publisher {
  uuid: string;
  createdAt: string;
  updatedAt: string;
}

export function publisherOf({ name, website, contact }: Brand): Publisher {
  return { name, website, contact };
}
