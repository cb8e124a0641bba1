import { useAllowed, useRead } from '../../api/hooks';
import { type Choices, labelsOf } from '../../ui/fields';

/** Null while the account has none. */
export function useWatchlistChoices(): Choices | null {
  const enabled = useAllowed('GET /api/v1/intel/watchlists');
  const lists = useRead('GET /api/v1/intel/watchlists', {}, { enabled }).data?.data.items ?? [];
  if (lists.length === 0) return null;
  return labelsOf([{ id: 'all', name: 'On any watchlist' }, ...lists], ({ id, name }) => [
    id,
    name,
  ]);
}
