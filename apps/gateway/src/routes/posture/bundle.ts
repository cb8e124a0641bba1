import {
  type AccountCaller,
  type AssessedAsset,
  type AssessmentDetail,
  callerHasTier,
  exportAssessment,
  exportExposure,
  ExposureQuery,
  getAssetScan,
  getEvidenceFile,
  getExposureVex,
  listAnswers,
  listAssessedAssets,
  readInput,
} from '#contracts';
import type { Bus } from '#platform';
import { mayReadAudit } from '../../access/rules.js';
import { readLog } from '../../audit/read-log.js';
import { type ArchivedFile, archiveOf, jsonLines, pathPart } from '../../http/archive.js';

/** An assessment with all that it rests on. It holds only what the caller could read elsewhere. */
export class Bundle {
  private readonly ref: { accountId: string; id: string };

  constructor(
    private readonly bus: Bus,
    private readonly caller: AccountCaller,
    private readonly assessment: AssessmentDetail,
  ) {
    this.ref = { accountId: caller.accountId, id: assessment.assessment_id };
  }

  async *archive(): AsyncGenerator<Uint8Array, void> {
    const assets = await this.bus.send(listAssessedAssets, this.ref);
    const { assessment_id, framework_name } = this.assessment;
    const about = {
      assessment_id,
      framework_name,
      account_id: this.caller.accountId,
      left_out: this.leftOut(assets),
    };
    yield* archiveOf(this.files(assets), about);
  }

  private leftOut(assets: AssessedAsset[]): string[] {
    return [
      ...(mayReadAudit(this.caller)
        ? []
        : ['Audit entries: they need an owner, or a key with audit:read.']),
      ...(callerHasTier(this.caller, 'PRO') ? [] : ['Scans and exposure: they need the PRO tier.']),
      ...assets
        .filter(({ scanId }) => !scanId)
        .map(({ id, name }) => `A scan of "${name}" (${id}): it has none.`),
    ];
  }

  private async *files(assets: AssessedAsset[]): AsyncGenerator<ArchivedFile> {
    yield { path: 'assessment.json', content: JSON.stringify(this.assessment, null, 2) };
    for (const format of ['csv', 'html'] as const) {
      yield {
        path: `assessment.${format}`,
        content: await this.bus.send(exportAssessment, { ...this.ref, query: { format } }),
      };
    }
    yield { path: 'answers.ndjson', content: this.answers() };
    for (const { id, control_id, name } of this.assessment.controls.flatMap(({ files }) => files)) {
      const { base64 } = await this.bus.send(getEvidenceFile, { ...this.ref, fileId: id });
      yield {
        path: `evidence/${pathPart(control_id)}/${id}-${pathPart(name)}`,
        content: Buffer.from(base64, 'base64'),
      };
    }
    if (callerHasTier(this.caller, 'PRO')) yield* this.scansAndExposure(assets);
    if (mayReadAudit(this.caller)) yield { path: 'audit.ndjson', content: this.auditEntries() };
  }

  private async *answers(): AsyncGenerator<string> {
    let cursor: string | undefined;
    do {
      const page = await this.bus.send(listAnswers, {
        caller: this.caller,
        id: this.ref.id,
        query: { limit: 100, cursor },
      });
      yield jsonLines(page.answers);
      cursor = page.next_cursor ?? undefined;
    } while (cursor);
  }

  private async *scansAndExposure(assets: AssessedAsset[]): AsyncGenerator<ArchivedFile> {
    for (const { id: assetId, name, scanId } of assets) {
      const file = `${assetId}-${pathPart(name)}`;
      if (this.assessment.asset_ids) yield* this.exposure(`exposure/${file}`, assetId);
      if (!scanId) continue;
      const scan = await this.bus.send(getAssetScan, {
        accountId: this.caller.accountId,
        assetId,
        scanId,
      });
      yield { path: `scans/${file}.json`, content: JSON.stringify(scan, null, 2) };
    }
    if (!this.assessment.asset_ids) yield* this.exposure('exposure');
  }

  /** The VEX document has the closed flaws too, since an auditor asks what was accepted. */
  private async *exposure(name: string, asset_id?: string): AsyncGenerator<ArchivedFile> {
    const query = readInput(ExposureQuery, { asset_id });
    yield { path: `${name}.csv`, content: this.openFlaws(query) };
    const vex = await this.bus.send(getExposureVex, { caller: this.caller, query });
    yield { path: `${name}.vex.json`, content: JSON.stringify(vex) };
  }

  private async *openFlaws(query: ExposureQuery): AsyncGenerator<string> {
    let cursor: string | undefined;
    do {
      const part = await this.bus.send(exportExposure, {
        caller: this.caller,
        query: { ...query, cursor },
      });
      yield part.text;
      cursor = part.next ?? undefined;
    } while (cursor);
  }

  private auditEntries(): AsyncGenerator<string> {
    const { asset_ids } = this.assessment;
    // By kind, so that an assessment of all assets also shows those that were deleted.
    const kinds = ['policy', 'threat', ...(asset_ids ? [] : ['asset', 'finding', 'engagement'])];
    const about = { targets: [this.ref.id, ...(asset_ids ?? [])], kinds };
    return readLog(this.bus, { accountId: this.caller.accountId, caller: this.caller, about });
  }
}
