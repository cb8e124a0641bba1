import { ApiError, surveyAssets, type SurveyedAsset } from '#contracts';
import type { Bus } from '#platform';

/** The assets of one account, or of all, a page at a time. */
export async function* allAssets(
  bus: Bus,
  accountId: string | null = null,
): AsyncGenerator<SurveyedAsset> {
  let cursor: string | null | undefined;
  do {
    const query = { limit: 100, cursor: cursor ?? undefined };
    const page: { assets: SurveyedAsset[]; nextCursor: string | null } = await bus.send(
      surveyAssets,
      { accountId, query },
    );
    yield* page.assets;
    cursor = page.nextCursor;
  } while (cursor);
}

/** An owner may edit or delete an asset while the pipeline works on it. */
export function unlessChanged<T>(work: Promise<T>): Promise<T | null> {
  return work.catch((error: unknown) => {
    if (error instanceof ApiError && ['NOT_FOUND', 'CONFLICT'].includes(error.code)) return null;
    throw error;
  });
}
