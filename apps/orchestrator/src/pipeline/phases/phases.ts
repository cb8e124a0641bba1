import { detectApiAbuse, matchExposure, reassessAssets } from './accounts.js';
import { buildHuntPack, correlate, mapAttack, mapCompliance, selectActive } from './analysis.js';
import type { Phase } from './phase.js';
import { publish } from './publish.js';
import { expire, rescore, syncFeeds } from './refresh.js';

export const PHASES: Phase[] = [
  syncFeeds,
  expire,
  rescore,
  selectActive,
  mapAttack,
  correlate,
  matchExposure,
  reassessAssets,
  detectApiAbuse,
  mapCompliance,
  buildHuntPack,
  publish,
];
