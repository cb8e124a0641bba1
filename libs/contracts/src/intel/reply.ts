import { z } from 'zod';

const AsOf = z.iso
  .datetime()
  .nullable()
  .describe('The time of the newest data behind this reply. Null while there is none.');

export function intelReply<Data extends z.ZodType>(
  data: Data,
): z.ZodObject<{ data: Data; as_of: typeof AsOf }> {
  return z.object({ data, as_of: AsOf });
}

export function intelList<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; next_cursor: z.ZodNullable<z.ZodString> }> {
  return z.object({ items: z.array(item), next_cursor: z.string().nullable() });
}

/** For a reply that is live, and rests on no feed. */
export function asOfNow<Data>(data: Data): { data: Data; as_of: string } {
  return { data, as_of: new Date().toISOString() };
}
