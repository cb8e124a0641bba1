import { z } from 'zod';
import { type AccountCaller, defineMessage, Field, flag, Publisher, text } from '../core/index.js';
import { webUrl } from '../core/web-url.js';
import type { SignedIn } from './callers.js';

export class BrandingInput {
  @Field(text({ max: 100 }))
  name!: string;

  @Field(webUrl(), { optional: true })
  website?: string;

  @Field(text({ max: 200 }), { optional: true, description: 'Such as an email address.' })
  contact?: string;

  @Field(flag(), {
    optional: true,
    description: 'Tenants with no branding of their own carry this one. Default false.',
  })
  apply_to_tenants: boolean = false;
}

export const BrandingReply = z.object({
  branding: Publisher.extend({ apply_to_tenants: z.boolean(), updated_at: z.iso.datetime() })
    .nullable()
    .describe("The account's own. Null while it has none."),
});
export type BrandingReply = z.infer<typeof BrandingReply>;

export const getBranding = defineMessage<{ caller: AccountCaller }, BrandingReply>(
  'auth',
  'get-branding',
  { read: true },
);

/** A null input removes it. */
export const setBranding = defineMessage<SignedIn & { input: BrandingInput | null }, BrandingReply>(
  'auth',
  'set-branding',
);
