import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import type { Analysis } from '#agent-analysis';
import type { AssetRef } from '#contracts';
import type { PrivateParts } from '../description/description.js';
import { Vault } from '../description/vault.js';
import type { Asset } from '../store/asset.entity.js';
import { engagementsOf } from '../store/engagement-result.entity.js';
import { findAsset, findSecrets } from '../store/find-asset.js';
import { closedFindings } from '../store/triage-decisions.js';
import { AgentAnalyser } from './agent-analyser.js';
import { appraise, runChecks, scoreColumns } from './assess.js';

/** Changes the locked asset. `rescore` gives its score columns as they are at that point. */
export type AssetChange<T> = (
  db: EntityManager,
  asset: Asset,
  rescore: () => Promise<ScoreColumns>,
) => Promise<T>;

type ScoreColumns = ReturnType<typeof scoreColumns>;

/** Runs the changes that move an asset's score without a new scan. */
@Injectable()
export class AssetRescorer {
  constructor(
    private readonly db: EntityManager,
    private readonly vault: Vault,
    private readonly analyser: AgentAnalyser,
  ) {}

  /** `next` gives the definitions and system prompt as the change will leave them. */
  async change<T>(
    ref: AssetRef,
    change: AssetChange<T>,
    next = (parts: PrivateParts): PrivateParts => parts,
  ): Promise<T> {
    for (;;) {
      const seen = this.vault.open(await findSecrets(this.db, ref));
      const agent = await this.analyser.analyse(next(seen));
      const done = await this.db.transaction(async (db) => {
        const asset = await findAsset(db, ref, { lock: true });
        const isCurrent = isSameAgent(seen, this.vault.open(asset));
        return isCurrent && { result: await change(db, asset, () => this.score(db, asset, agent)) };
      });
      // Otherwise another edit has come first, and the analysis is out of date.
      if (done) return done.result;
    }
  }

  /** What earlier scans observed still counts, so an edit cannot clear a finding. */
  private async score(db: EntityManager, asset: Asset, agent: Analysis): Promise<ScoreColumns> {
    const description = this.vault.describe(asset);
    const results = runChecks(description, agent, {
      probe: asset.lastProbe,
      listing: asset.listing,
      matches: asset.lastMatches,
      engagements: await engagementsOf(db, asset),
    });
    const scanned = asset.scannedRevision === asset.revision;
    const closed = await closedFindings(db, asset.id);
    return scoreColumns(appraise(description, results, { scanned, closed }).score);
  }
}

function isSameAgent(a: PrivateParts, b: PrivateParts): boolean {
  const analysed = (parts: PrivateParts): unknown[] => [
    parts.systemPrompt,
    parts.tools,
    parts.served,
    parts.approved,
  ];
  return isDeepStrictEqual(analysed(a), analysed(b));
}
