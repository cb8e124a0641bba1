import type { ReactNode } from 'react';
import { Status } from '../../ui/badges';

const TONES = { affects_your_assets: 'critical', on_your_watchlist: 'high' } as const;

export function Exposure({ value }: { value: keyof typeof TONES | 'review' }): ReactNode {
  return <Status value={value} tones={TONES} />;
}
