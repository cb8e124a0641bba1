import { Body, Controller, Param } from '@nestjs/common';
import {
  AllowChange,
  AllowEntries,
  allowIndicator,
  AllowInput,
  changeSource,
  disallowIndicator,
  listAllowed,
  listSources,
  Purged,
  purgeSource,
  SourceChanges,
  SourceListReply,
  SourceView,
  syncSource,
} from '#contracts';
import { Bus } from '#platform';
import { admin, intelApi } from '../../access/access.js';
import { audited } from '../../audit/declaration.js';
import { Route } from '../../http/route.js';
import { allowed, disallowed, purgeOf, sourceOf, storedSource } from './snapshots.js';

@Controller()
export class SourcesController {
  constructor(private readonly bus: Bus) {}

  @Route('GET /api/v1/intel/sources', {
    summary: 'Each source, with its freshness and licence',
    access: intelApi({ scope: 'intel:read', also: ['admin'] }),
    reply: SourceListReply,
  })
  list(): Promise<SourceListReply> {
    return this.bus.send(listSources, null);
  }

  @Route('PATCH /api/admin/sources/:id', {
    summary: 'Pause or resume a feed, or keep a source from being redistributed',
    access: admin,
    audit: audited('source.updated', { before: storedSource, after: sourceOf }),
    reply: SourceView,
    refuses: ['CONFLICT'],
  })
  change(@Param('id') id: string, @Body() changes: SourceChanges): Promise<SourceView> {
    return this.bus.send(changeSource, { id, changes });
  }

  @Route('POST /api/admin/sources/:id/sync', {
    summary: 'Sync a feed now, and wait up to 20 seconds for the outcome',
    access: admin,
    audit: audited('source.synced', { before: storedSource }),
    reply: SourceView,
    refuses: ['CONFLICT', 'RATE_LIMITED'],
  })
  sync(@Param('id') id: string): Promise<SourceView> {
    return this.bus.send(syncSource, { id });
  }

  @Route('POST /api/admin/sources/:id/purge', {
    summary: 'Remove all that came from a source',
    access: admin,
    audit: audited('source.purged', { before: storedSource, after: purgeOf }),
    reply: Purged,
    refuses: ['CONFLICT'],
  })
  purge(@Param('id') id: string): Promise<Purged> {
    return this.bus.send(purgeSource, { id });
  }

  @Route('GET /api/admin/allow-list', {
    summary: 'List the values that are kept out of indicator feeds',
    access: admin,
    reply: AllowEntries,
  })
  allowed(): Promise<AllowEntries> {
    return this.bus.send(listAllowed, null);
  }

  @Route('POST /api/admin/allow-list', {
    summary: 'Keep a value out of indicator feeds',
    access: admin,
    audit: audited('allow_list.added', { after: allowed }),
    status: 201,
    reply: AllowChange,
    refuses: ['CONFLICT'],
  })
  allow(@Body() input: AllowInput): Promise<AllowChange> {
    return this.bus.send(allowIndicator, input);
  }

  @Route('DELETE /api/admin/allow-list/:id', {
    summary: 'Remove an entry from the allow-list',
    access: admin,
    audit: audited('allow_list.removed', { after: disallowed }),
    reply: AllowChange,
  })
  disallow(@Param('id') id: string): Promise<AllowChange> {
    return this.bus.send(disallowIndicator, { id });
  }
}
