import type { Reply } from '../../api/types';

export interface Scanned {
  /** As it was scanned, since the box above may have been edited. */
  code: string;
  result: Reply<'POST /api/vibe-code/scan'>;
}
