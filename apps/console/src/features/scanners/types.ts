import type { Reply } from '../../api/types';

export interface CodeFile {
  path: string;
  code: string;
}

export interface Scanned {
  /** As they were scanned, since the form may have been edited. Pasted code has an empty path. */
  files: CodeFile[];
  result: Reply<'POST /api/vibe-code/scan'>;
}
