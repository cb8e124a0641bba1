import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  advisoryChanges,
  ApiError,
  type AssetRef,
  chunksOf,
  currentPriorities,
  defineJob,
  describeAccounts,
  meetsTier,
  PRIORITIES_CHANGED,
} from '#contracts';
import { Bus, currentContext, Jobs, oneAtATime, withRequestContext } from '#platform';
import { checkComponents } from '../checks/components.js';
import { LIVE, matchAll, type Matching } from '../checks/match-components.js';
import type { CheckResults } from '../model/check-results.js';
import { MANY_COMPONENTS, Scanner } from '../scans/scanner.js';
import { Asset } from '../store/asset.entity.js';
import { findAsset } from '../store/find-asset.js';
import { MatchState } from '../store/inventory.entity.js';
import { exposureRows } from './exposure-rows.js';
import { applyChanges, openCves, readCursor, saveMatchState, staleAssets } from './match-states.js';
import { changingExposure, replaceExposure } from './write-exposure.js';

const rematchStale = defineJob('posture.rematch-stale', { cron: '* * * * *' });

/** Short of the time until the job runs again. */
const JOB_MS = 55_000;

/** A read matches its own account's assets for this long, and counts the rest as pending. */
const READ_MS = 2000;

/** Keeps each asset's exposure, findings and score in step with its components and with intel. */
@Injectable()
export class Rematcher implements OnApplicationBootstrap {
  /** By asset, so that parallel reads do not each match it. */
  private readonly running = new Map<string, Promise<void>>();

  constructor(
    private readonly db: EntityManager,
    private readonly bus: Bus,
    private readonly jobs: Jobs,
    private readonly scanner: Scanner,
  ) {}

  onApplicationBootstrap(): Promise<void> {
    return this.jobs.work(
      rematchStale,
      async () => void (await this.catchUp(null, JOB_MS).catch(unlessApiError)),
    );
  }

  /** After its components have changed. If intel does not answer, the asset stays marked as stale. */
  async afterEdit(ref: AssetRef): Promise<void> {
    await this.rematch(ref, 'components').catch(unlessApiError);
  }

  /** Matches the stale assets of one account, or of all. Returns whether time ran out first. */
  async catchUp(accountId: string | null, forMs = READ_MS): Promise<boolean> {
    const deadline = performance.now() + forMs;
    await this.followIntel();
    for (const ref of await staleAssets(this.db, accountId)) {
      if (performance.now() > deadline) return true;
      const work = this.running.get(ref.assetId) ?? this.rematchStale(ref);
      this.running.set(ref.assetId, work);
      await work;
    }
    return false;
  }

  private async followIntel(): Promise<void> {
    const since = await readCursor(this.db);
    const changes = await this.bus.send(advisoryChanges, { since });
    if (changes.revision === since) return;
    const ids = (changes.keys?.includes(PRIORITIES_CHANGED) ?? true) ? await openCves(this.db) : [];
    const priorities = [];
    for (const some of chunksOf(ids, 2000))
      priorities.push(...(await this.bus.send(currentPriorities, { ids: some })));
    await applyChanges(this.db, changes, priorities);
  }

  /** In its owner's share of the queues. One that fails stays stale, and stops no other. */
  private rematchStale(ref: AssetRef): Promise<void> {
    const work = async (): Promise<void> => {
      if (await this.db.existsBy(MatchState, { assetId: ref.assetId, stale: true }))
        await this.rematch(ref, 'advisories');
    };
    return withRequestContext({ ...currentContext(), callerKey: ref.accountId }, work)
      .catch(unlessApiError)
      .finally(() => this.running.delete(ref.assetId));
  }

  private async rematch(ref: AssetRef, trigger: 'components' | 'advisories'): Promise<void> {
    const asset = await findAsset(this.db, ref);
    const work = async (): Promise<void> => {
      const matching = await matchAll(this.bus, LIVE, asset.components);
      const matches = checkComponents(matching.matched);
      // A scan takes a place in the history, so none is stored for a mere drift of priorities.
      const isNews =
        trigger === 'components' || outlineOf(matches) !== outlineOf(asset.lastMatches);
      if (isNews && (await this.mayScan(ref.accountId))) {
        await this.scanner
          .assess({ ...ref, trigger, visibility: 'live' }, asset, { matches })
          .catch(unlessConflict);
      }
      await this.store(ref, asset.revision, matching);
    };
    return asset.components.length > MANY_COMPONENTS ? oneAtATime('asset scan', work) : work();
  }

  /** Scanning an asset is a PRO feature, by whichever way it is started. */
  private async mayScan(accountId: string): Promise<boolean> {
    const account = (await this.bus.send(describeAccounts, { ids: [accountId] }))[accountId];
    return account !== undefined && meetsTier(account.tier, 'PRO');
  }

  private store(
    ref: AssetRef,
    assetRevision: number,
    { matched, revision }: Matching,
  ): Promise<void> {
    const rows = exposureRows(matched);
    return changingExposure(this.db, ref.accountId, async (db, cursor) => {
      const where = { id: ref.assetId, revision: assetRevision };
      const isUnedited = await db.findOne(Asset, {
        where,
        select: { id: true },
        lock: { mode: 'for_no_key_update' },
      });
      if (!isUnedited) return;
      await replaceExposure(db, ref, rows);
      await saveMatchState(db, ref, rows, { revision, stale: revision < cursor });
    });
  }
}

function outlineOf(matches: CheckResults | null): string {
  const findings = matches?.findings.map(
    ({ id, severity, provisional = false, remediation, evidence, vulnerability }) =>
      [
        id,
        severity,
        provisional,
        remediation,
        vulnerability
          ? (vulnerability.related?.filter(({ cisa_kev }) => cisa_kev).length ?? 0)
          : evidence,
      ].join(),
  );
  return JSON.stringify(findings?.sort() ?? null);
}

function unlessApiError(error: unknown): void {
  if (!(error instanceof ApiError)) throw error;
}

/** The asset has been edited meanwhile, or cannot be decrypted. Its exposure needs no decryption. */
function unlessConflict(error: unknown): void {
  if (!(error instanceof ApiError) || error.code !== 'CONFLICT') throw error;
}
