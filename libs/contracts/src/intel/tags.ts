import { z } from 'zod';
import { type AccountCaller, defineMessage, Field, listOf, MINUTE_MS } from '../core/index.js';
import { customTag } from './custom-tag.js';
import { ValuesInput } from './indicators.js';
import { intelList, intelReply } from './reply.js';

const tags = listOf(customTag(), { max: 20 });

export class TaggingInput extends ValuesInput {
  @Field(tags, { optional: true })
  add?: string[];

  @Field(tags, { optional: true })
  remove?: string[];
}

export const TagCount = z.object({ tag: z.string(), indicators: z.int() });
export type TagCount = z.infer<typeof TagCount>;

export const TagListReply = intelReply(intelList(TagCount));
export type TagListReply = z.infer<typeof TagListReply>;

export const TagReply = intelReply(TagCount);
export type TagReply = z.infer<typeof TagReply>;

export const TaggingReply = intelReply(
  z.object({
    added: z.int().describe('Pairs of a tag and an indicator.'),
    removed: z.int(),
    unknown: z.array(z.string()).describe('Values that are no shared or private indicator.'),
  }),
);
export type TaggingReply = z.infer<typeof TaggingReply>;

export const listTags = defineMessage<{ caller: AccountCaller }, TagListReply>('intel', 'tags', {
  read: true,
});

export const tagIndicators = defineMessage<
  { caller: AccountCaller; input: TaggingInput },
  TaggingReply
>('intel', 'tag-indicators', { timeoutMs: MINUTE_MS });

export const deleteTag = defineMessage<{ caller: AccountCaller; tag: string }, TagReply>(
  'intel',
  'delete-tag',
  { timeoutMs: MINUTE_MS },
);
