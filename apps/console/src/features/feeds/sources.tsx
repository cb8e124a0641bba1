import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useRead } from '../../api/hooks';
import type { Reply } from '../../api/types';
import { Badge, Status } from '../../ui/badges';

type SourceList = Reply<'GET /api/v1/intel/sources'>;

export type Source = SourceList['data']['items'][number];

export type Sources = UseQueryResult<SourceList>;

export function awaitsFirstSync({ status, last_success }: Source): boolean {
  return !last_success && (status === 'syncing' || status === 'waiting');
}

/** Polled only while a feed has yet to finish its first sync. */
export function useSources(): { sources: Sources; isFirstSync: boolean } {
  const sources = useRead(
    'GET /api/v1/intel/sources',
    {},
    { poll: ({ data }) => data.items.some(awaitsFirstSync) && 30_000 },
  );
  return { sources, isFirstSync: sources.data?.data.items.some(awaitsFirstSync) ?? false };
}

const TONES = { ok: 'good', syncing: 'accent', failing: 'critical', needs_key: 'medium' } as const;

export function SourceStatus({ source }: { source: Source }): ReactNode {
  return (
    <span className="line">
      {source.stale && source.records > 0 && <Badge tone="medium">Stale</Badge>}
      <Status value={source.status} tones={TONES} />
    </span>
  );
}
