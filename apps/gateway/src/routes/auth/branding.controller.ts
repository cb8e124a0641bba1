import { Body, Controller } from '@nestjs/common';
import {
  type AccountCaller,
  BrandingInput,
  BrandingReply,
  getBranding,
  setBranding,
  type SignedIn,
} from '#contracts';
import { Bus } from '#platform';
import { sessionOf } from '../../access/access.js';
import { auditedByAuth } from '../../audit/declaration.js';
import { Actor, CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';

const write = sessionOf({ tier: 'ENTERPRISE', owners: true });

@Controller()
export class BrandingController {
  constructor(private readonly bus: Bus) {}

  @Route('GET /api/account/branding', {
    summary: 'The name and identity on your feeds and reports',
    access: sessionOf({ tier: 'ENTERPRISE' }),
    reply: BrandingReply,
  })
  get(@CurrentCaller() caller: AccountCaller): Promise<BrandingReply> {
    return this.bus.send(getBranding, { caller });
  }

  @Route('PUT /api/account/branding', {
    summary: 'Put your name on JSON, STIX, TAXII and reports',
    access: write,
    audit: auditedByAuth('branding.set'),
    reply: BrandingReply,
  })
  set(@Actor() actor: SignedIn, @Body() input: BrandingInput): Promise<BrandingReply> {
    return this.bus.send(setBranding, { ...actor, input });
  }

  @Route('DELETE /api/account/branding', {
    summary: 'Remove your branding',
    access: write,
    audit: auditedByAuth('branding.removed'),
    reply: BrandingReply,
  })
  remove(@Actor() actor: SignedIn): Promise<BrandingReply> {
    return this.bus.send(setBranding, { ...actor, input: null });
  }
}
