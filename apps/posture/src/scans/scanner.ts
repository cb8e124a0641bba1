import { Injectable } from '@nestjs/common';
import { EntityManager, In } from 'typeorm';
import {
  ApiError,
  type AssetFinding,
  type AssetRef,
  type AssetScanResult,
  type AssetScanSummary,
  type Caller,
  type ScanTrigger,
  type Visibility,
} from '#contracts';
import { oneAtATime, Bus, Egress, newId } from '#platform';
import { AgentAnalyser } from '../checks/agent-analyser.js';
import {
  type Appraisal,
  appraise,
  type Observations,
  runChecks,
  scoreColumns,
} from '../checks/assess.js';
import { checkComponents, withoutIntel } from '../checks/components.js';
import { probeEndpoint } from '../checks/endpoint-probe.js';
import { matchAll } from '../checks/match-components.js';
import { Relister } from '../definitions/relister.js';
import type { Description } from '../description/description.js';
import { Vault } from '../description/vault.js';
import { type CheckResults, countBySeverity } from '../model/check-results.js';
import { factsOf } from '../model/scan-facts.js';
import { Permissions } from '../permission/permissions.js';
import { PostureSettings } from '../settings/posture-settings.js';
import { Asset } from '../store/asset.entity.js';
import { carryTriage } from '../store/carry-triage.js';
import { EngagementResult, engagementsOf } from '../store/engagement-result.entity.js';
import { findAsset } from '../store/find-asset.js';
import { AssetScan, type ScanDetails } from '../store/scan.entity.js';
import { checkFixes, closedFindings } from '../store/triage-decisions.js';

export type ScanRequest = AssetRef & { trigger: ScanTrigger; visibility: Visibility };

type Looked = Omit<Observations, 'engagements'>;

export const MANY_COMPONENTS = 200;

/** A scan that an event or a schedule starts has no user, so it reads intel as one of these. */
const READERS: Record<Visibility, Caller> = {
  live: { kind: 'admin' },
  delayed: { kind: 'anonymous' },
};

@Injectable()
export class Scanner {
  constructor(
    private readonly db: EntityManager,
    private readonly vault: Vault,
    private readonly permissions: Permissions,
    private readonly egress: Egress,
    private readonly bus: Bus,
    private readonly settings: PostureSettings,
    private readonly analyser: AgentAnalyser,
    private readonly relister: Relister,
  ) {}

  async scan(request: ScanRequest): Promise<AssetScanResult> {
    const stored = await findAsset(this.db, request);
    const isListed = request.trigger === 'request' && stored.type === 'mcp';
    const seen = isListed ? await this.relister.relist(request) : stored;
    const description = this.vault.describe(seen);
    const isProbed = request.trigger === 'request' && description.endpoint !== '';
    const probed = isProbed ? await this.probe(seen, description) : {};
    const assess = (): Promise<AssetScanResult> =>
      this.match(seen, request.visibility).then((matches) =>
        this.assess(request, seen, { ...probed, matches }),
      );
    return description.components.length > MANY_COMPONENTS
      ? oneAtATime('asset scan', assess)
      : assess();
  }

  /** Stores a scan from what has been seen. It fails if the asset has been edited since it was read. */
  async assess(
    request: ScanRequest,
    seen: Asset,
    { matches, ...probed }: Partial<Looked> & Pick<Looked, 'matches'>,
  ): Promise<AssetScanResult> {
    const description = this.vault.describe(seen);

    const agent = await this.analyser.analyse(description);
    return this.db.transaction(async (db) => {
      const asset = await findAsset(db, request, { lock: true });
      if (asset.revision !== seen.revision) {
        throw new ApiError('CONFLICT', 'The asset was edited during the scan. Scan it again.');
      }
      const engagements = await engagementsOf(db, asset);
      const observed = {
        probe: asset.lastProbe,
        ...probed,
        listing: asset.listing,
        matches,
        engagements,
      };
      const results = runChecks(description, agent, observed);
      await carryTriage(db, asset.id, results.findings);
      await checkFixes(db, request, results.findings);
      const closed = await closedFindings(db, asset.id);
      const appraisal = appraise(description, results, { scanned: true, closed });
      const summary = summaryOf(request, appraisal);
      const details = detailsOf(appraisal);

      const { scan_id: id, scanned_at } = summary;
      const { accountId, assetId } = request;
      await db.insert(AssetScan, {
        id,
        accountId,
        assetId,
        summary,
        details,
        facts: factsOf(appraisal),
      });
      await db.update(Asset, assetId, {
        ...scoreColumns(appraisal.score),
        lastProbe: observed.probe,
        lastMatches: matches,
        scannedRevision: asset.revision,
        findingCounts: summary.finding_counts,
        lastScanId: id,
        lastScannedAt: new Date(scanned_at),
      });
      await markScanned(db, engagements);
      await this.trimHistory(db, assetId);
      return { ...summary, ...details };
    });
  }

  private async probe(asset: Asset, description: Description): Promise<Partial<Looked>> {
    const permission = await this.permissions.of(asset, description);
    if (!permission.permitted) return { whyNotProbed: permission.reason };
    if (permission.basis === 'model_provider') {
      return {
        whyNotProbed: "The endpoint is the provider's own API, which you do not configure.",
      };
    }
    return { probe: await probeEndpoint(this.egress, description) };
  }

  private async match(
    { components, lastMatches }: Asset,
    visibility: Visibility,
  ): Promise<CheckResults | null> {
    if (components.length === 0) return null;
    try {
      return checkComponents((await matchAll(this.bus, READERS[visibility], components)).matched);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      return withoutIntel(lastMatches, components);
    }
  }

  private async trimHistory(db: EntityManager, assetId: string): Promise<void> {
    await db.query(
      `DELETE FROM posture.asset_scans WHERE id IN (
         SELECT id FROM posture.asset_scans WHERE asset_id = $1 ORDER BY position DESC OFFSET $2)`,
      [assetId, this.settings.values.BARTIZAN_SCAN_HISTORY],
    );
  }
}

async function markScanned(db: EntityManager, engagements: EngagementResult[]): Promise<void> {
  const ids = engagements.filter(({ scanned }) => !scanned).map((result) => result.engagementId);
  if (ids.length > 0)
    await db.update(EngagementResult, { engagementId: In(ids) }, { scanned: true });
}

function openIn({ findings, closed }: Appraisal): AssetFinding[] {
  return findings.filter(({ id }) => !closed.has(id));
}

function summaryOf({ assetId, trigger }: ScanRequest, appraisal: Appraisal): AssetScanSummary {
  const { score } = appraisal;
  return {
    scan_id: newId('scn'),
    asset_id: assetId,
    scanned_at: new Date().toISOString(),
    trigger,
    score: score.score,
    risk_level: score.level,
    provisional: score.provisional,
    finding_counts: countBySeverity(openIn(appraisal)),
  };
}

function detailsOf(appraisal: Appraisal): ScanDetails {
  const { closed, passed, notRun, score } = appraisal;
  const findings = openIn(appraisal);
  const owaspIds = (some: typeof findings): string[] =>
    [...new Set(some.flatMap((finding) => finding.owasp_llm))].sort();
  return {
    findings,
    closed_findings: appraisal.findings.filter(({ id }) => closed.has(id)),
    owasp_llm_hits: owaspIds(findings),
    owasp_llm_confirmed: owaspIds(findings.filter(({ basis }) => basis !== 'unknown')),
    owasp_llm_edition: '2025',
    score_deductions: score.deductions,
    checks_passed: passed,
    checks_not_run: notRun,
  };
}
