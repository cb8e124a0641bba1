import { hash } from 'node:crypto';
import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  ApiError,
  type Caller,
  getPlaybook,
  listPlaybooks,
  notFound,
  pageOf,
  type Playbook,
  type PlaybookHistory,
  type PlaybookReply,
  regeneratePlaybook,
  type RequestOf,
  visibilityOf,
} from '#contracts';
import { Handles } from '#platform';
import { threatIdOf } from '../features/advisories/advisory-facts.js';
import type { SavedPlaybook } from '../store/entities/saved-playbook.entity.js';
import { visibleCves } from '../store/queries/threats.js';
import { buildPlaybook } from './build.js';
import { changesSince } from './changes.js';
import { withoutIndicators } from './dossiers/detections.js';
import type { Dossier } from './dossiers/dossier.js';
import { Dossiers } from './dossiers/dossiers.service.js';
import { PlaybookStore } from './playbook-store.js';

@Controller()
export class PlaybooksController {
  constructor(
    private readonly db: EntityManager,
    private readonly dossiers: Dossiers,
    private readonly store: PlaybookStore,
  ) {}

  @Handles(getPlaybook)
  async get(request: RequestOf<typeof getPlaybook>): Promise<PlaybookReply> {
    const { caller, query } = request;
    const { id, dossier } = await this.lookUp(caller, request.id);
    if (caller.kind !== 'account') return unsaved(playbookOf(dossier));

    const found = await this.store.find(caller.accountId, id, query.version);
    if (!found && query.version) throw notFound('version of this playbook');
    if (!found && caller.role === 'read_only') return unsaved(playbookOf(dossier));
    const saved =
      found ?? (await this.store.save(caller.accountId, playbookOf(dossier), { once: true }));
    return savedReply(saved, caller, dossier);
  }

  @Handles(regeneratePlaybook)
  async regenerate({ caller, id }: RequestOf<typeof regeneratePlaybook>): Promise<PlaybookReply> {
    const { dossier } = await this.lookUp(caller, id);
    const saved = await this.store.save(caller.accountId, playbookOf(dossier), { once: false });
    return savedReply(saved, caller, dossier);
  }

  @Handles(listPlaybooks)
  async history(request: RequestOf<typeof listPlaybooks>): Promise<PlaybookHistory> {
    const { caller, query } = request;
    const page = pageOf(
      await this.store.history(caller, query),
      query.limit,
      (last) => last.position,
    );
    const dossiers = await this.dossiers.of(caller, [
      ...new Set(page.rows.map(({ cveId }) => cveId)),
    ]);
    const history = page.rows.map((saved) => {
      const { success, persisted, playbook, ...entry } = savedReply(
        saved,
        caller,
        dossiers.get(saved.cveId),
      );
      return { ...entry, title: playbook.supporting_evidence.title, risk_tier: playbook.risk_tier };
    });
    return { success: true, history, next_cursor: page.nextCursor };
  }

  /** The dossier is absent for a rejected CVE. */
  private async lookUp(caller: Caller, given: string): Promise<{ id: string; dossier?: Dossier }> {
    const id = await threatIdOf(this.db, caller, given);
    const dossier = (await this.dossiers.of(caller, [id])).get(id);
    if (!dossier && (await visibleCves(this.db, caller, [id])).length === 0)
      throw notFound('threat');
    return { id, dossier };
  }
}

function playbookOf(dossier: Dossier | undefined): Playbook {
  if (dossier) return buildPlaybook(dossier);
  throw new ApiError('NOT_FOUND', 'This CVE was rejected, so it has no playbook.');
}

function unsaved(playbook: Playbook): PlaybookReply {
  return {
    success: true,
    playbook_id: `pbk_${hash('sha256', JSON.stringify(playbook)).slice(0, 20)}`,
    threat_id: playbook.supporting_evidence.cve_id,
    persisted: false,
    stale: false,
    changes: [],
    version: null,
    generated_at: null,
    playbook,
  };
}

function savedReply(
  saved: SavedPlaybook,
  caller: Caller,
  dossier: Dossier | undefined,
): PlaybookReply {
  const { detections } = saved.playbook;
  const isLive = visibilityOf(caller) === 'live';
  const playbook = {
    ...saved.playbook,
    detections: isLive ? detections : withoutIndicators(detections),
  };
  const changes = dossier
    ? changesSince(playbook, buildPlaybook(dossier))
    : ['The CVE was rejected or withdrawn.'];
  return {
    success: true,
    playbook_id: saved.id,
    threat_id: saved.cveId,
    persisted: true,
    stale: changes.length > 0,
    changes,
    version: saved.version,
    generated_at: saved.createdAt.toISOString(),
    playbook,
  };
}
