import { analyse } from '../engine/analyse.js';
import type { Analysis, ScanRequest } from '../findings/finding.js';

/** A parser that has aborted is unusable, so a failure is left unhandled, which ends the thread. */
export function scan(request: ScanRequest): Promise<Analysis> {
  return new Promise((resolve) => void analyse(request).then(resolve));
}
