import { parentPort } from 'node:worker_threads';
import { analyse } from '../engine/analyse.js';
import type { ScanRequest } from '../findings/finding.js';

// A rejection is left unhandled on purpose: it ends the thread, and the pool starts another.
parentPort?.on('message', (request: ScanRequest) => {
  void analyse(request).then((analysis) => parentPort?.postMessage(analysis));
});
