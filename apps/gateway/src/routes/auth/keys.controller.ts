import { Body, Controller, Param, Query } from '@nestjs/common';
import {
  CreatedKey,
  createKey,
  CreateKeyInput,
  KeyList,
  KeysQuery,
  listKeys,
  RevokedKey,
  revokeKey,
  rotateKey,
  type SignedIn,
} from '#contracts';
import { Bus } from '#platform';
import { session } from '../../access/access.js';
import { auditedByAuth } from '../../audit/declaration.js';
import { Actor } from '../../http/request.js';
import { Route } from '../../http/route.js';

@Controller()
export class KeysController {
  constructor(private readonly bus: Bus) {}

  @Route('POST /api/developer/keys', {
    summary: 'Create an API key',
    access: session,
    audit: auditedByAuth('key.created'),
    status: 201,
    reply: CreatedKey,
    refuses: ['KEY_LIMIT_REACHED'],
  })
  create(@Actor() actor: SignedIn, @Body() input: CreateKeyInput): Promise<CreatedKey> {
    return this.bus.send(createKey, { ...actor, input });
  }

  @Route('GET /api/developer/keys', { summary: 'List API keys', access: session, reply: KeyList })
  list(@Actor() actor: SignedIn, @Query() query: KeysQuery): Promise<KeyList> {
    return this.bus.send(listKeys, { ...actor, query });
  }

  @Route('DELETE /api/developer/keys/:id', {
    summary: 'Revoke a key, by its id or prefix',
    access: session,
    audit: auditedByAuth('key.revoked'),
    reply: RevokedKey,
  })
  revoke(@Actor() actor: SignedIn, @Param('id') id: string): Promise<RevokedKey> {
    return this.bus.send(revokeKey, { ...actor, id });
  }

  @Route('POST /api/developer/keys/:id/rotate', {
    summary: 'Revoke a key and issue one with the same maker, label, scopes and expiry',
    access: session,
    audit: auditedByAuth('key.rotated'),
    reply: CreatedKey,
  })
  rotate(@Actor() actor: SignedIn, @Param('id') id: string): Promise<CreatedKey> {
    return this.bus.send(rotateKey, { ...actor, id });
  }
}
