import { Body, Controller, Param } from '@nestjs/common';
import {
  AllowChange,
  AllowEntries,
  allowIndicator,
  AllowInput,
  auditAdminAction,
  type AuditedAction,
  changeSource,
  disallowIndicator,
  listAllowed,
  listSources,
  type Origin,
  Purged,
  purgeSource,
  SourceChanges,
  SourceListReply,
  SourceView,
  syncSource,
} from '#contracts';
import { Bus, Log } from '#platform';
import { admin, intelApi } from '../../access/access.js';
import { From } from '../../http/request.js';
import { Route } from '../../http/route.js';

@Controller()
export class SourcesController {
  constructor(
    private readonly bus: Bus,
    private readonly log: Log,
  ) {}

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
    reply: SourceView,
    refuses: ['CONFLICT'],
  })
  async change(
    @From() origin: Origin,
    @Param('id') id: string,
    @Body() changes: SourceChanges,
  ): Promise<SourceView> {
    const source = await this.bus.send(changeSource, { id, changes });
    for (const setting of ['paused', 'redistribute'] as const) {
      if (changes[setting] === undefined) continue;
      const summary = `The admin set ${setting} to ${changes[setting]} for ${source.name}.`;
      await this.audit(origin, { action: 'source.updated', target: id, summary });
    }
    return source;
  }

  @Route('POST /api/admin/sources/:id/sync', {
    summary: 'Sync a feed now, and wait up to 20 seconds for the outcome',
    access: admin,
    reply: SourceView,
    refuses: ['CONFLICT', 'RATE_LIMITED'],
  })
  async sync(@From() origin: Origin, @Param('id') id: string): Promise<SourceView> {
    const source = await this.bus.send(syncSource, { id });
    const summary = `The admin started a sync of ${source.name}.`;
    await this.audit(origin, { action: 'source.synced', target: id, summary });
    return source;
  }

  @Route('POST /api/admin/sources/:id/purge', {
    summary: 'Remove all that came from a source',
    access: admin,
    reply: Purged,
    refuses: ['CONFLICT'],
  })
  async purge(@From() origin: Origin, @Param('id') id: string): Promise<Purged> {
    const purged = await this.bus.send(purgeSource, { id });
    const summary = `The admin purged ${id}. Records removed: ${purged.removed}.`;
    await this.audit(origin, { action: 'source.purged', target: id, summary });
    return purged;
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
    status: 201,
    reply: AllowChange,
    refuses: ['CONFLICT'],
  })
  async allow(@From() origin: Origin, @Body() input: AllowInput): Promise<AllowChange> {
    const entry = await this.bus.send(allowIndicator, input);
    const summary = `The admin put ${entry.value} on the allow-list.`;
    await this.audit(origin, { action: 'allow_list.added', target: entry.id, summary });
    return entry;
  }

  @Route('DELETE /api/admin/allow-list/:id', {
    summary: 'Remove an entry from the allow-list',
    access: admin,
    reply: AllowChange,
  })
  async disallow(@From() origin: Origin, @Param('id') id: string): Promise<AllowChange> {
    const entry = await this.bus.send(disallowIndicator, { id });
    const summary = `The admin took ${entry.value} off the allow-list.`;
    await this.audit(origin, { action: 'allow_list.removed', target: id, summary });
    return entry;
  }

  /** Intel has made the change by now, so the request must not fail if auth is down. */
  private async audit(origin: Origin, what: AuditedAction): Promise<void> {
    const entry = { ...origin, ...what };
    await this.bus.send(auditAdminAction, entry).catch((error: unknown) => {
      this.log.error('An entry is missing from the audit log', { ...entry, err: error });
    });
  }
}
