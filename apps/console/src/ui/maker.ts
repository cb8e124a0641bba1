import type { Reply } from '../api/types';

type Maker = Reply<'GET /api/developer/keys'>['keys'][number]['created_by'];

export function makerName(maker: Maker | null): string {
  if (!maker) return 'Not recorded';
  if (maker.service_key) return `${maker.service_key} (service key)`;
  return `${maker.email ?? 'Your provider'}${maker.removed ? ' (removed)' : ''}`;
}
