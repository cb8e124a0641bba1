import { ApiError, pingOf, type ServiceName, surveyAssets, type SurveyedAsset } from '#contracts';
import { type Bus, currentContext, withRequestContext } from '#platform';

/** The assets of every account, a page at a time. */
export async function* allAssets(bus: Bus): AsyncGenerator<SurveyedAsset> {
  let cursor: string | null | undefined;
  do {
    const query = { limit: 100, cursor: cursor ?? undefined };
    const page: { assets: SurveyedAsset[]; nextCursor: string | null } = await bus.send(
      surveyAssets,
      { query },
    );
    yield* page.assets;
    cursor = page.nextCursor;
  } while (cursor);
}

/** Works on assets one by one, so that one which fails costs only its owner. */
export class AssetWork {
  /** By account, the assets that failed. */
  readonly failed: Record<string, string[]> = {};

  constructor(
    private readonly bus: Bus,
    private readonly services: ServiceName[],
  ) {}

  get failures(): number {
    return Object.values(this.failed).flat().length;
  }

  /** Null if it failed, or if the owner has deleted the asset meanwhile. */
  async on<T>({ account_id, asset_id }: SurveyedAsset, work: () => Promise<T>): Promise<T | null> {
    try {
      // In its owner's share of the queues, and not in that of all background work.
      return await withRequestContext({ ...currentContext(), callerKey: account_id }, () =>
        againIfEdited(work),
      );
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.code === 'NOT_FOUND') return null;
      // A service that is down would fail every asset, so then the whole phase is retried.
      for (const service of this.services) await this.bus.send(pingOf(service), null);
      (this.failed[account_id] ??= []).push(asset_id);
      return null;
    }
  }
}

/**
 * A conflict from an edit during the scan is gone on retry. One from a failed decryption is not.
 */
function againIfEdited<T>(work: () => Promise<T>): Promise<T> {
  return work().catch((error: unknown) => {
    if (error instanceof ApiError && error.code === 'CONFLICT') return work();
    throw error;
  });
}
