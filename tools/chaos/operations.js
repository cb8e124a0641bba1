// The load. A write or a job has `stored`, the address at which it must be found afterwards.
import { newAccount, newAsset } from './users.js';

const AI = '/api/ai-security';
const PIPELINE = '/api/orchestrator/god-mode';
const WATCHLISTS = '/api/v1/intel/watchlists';

const read = (service, path) => ({ service, everyMs: 400, request: () => ['GET', path] });

export const OPERATIONS = {
  'list keys': read('auth', '/api/developer/keys'),
  'list threats': read('intel', '/api/v1/intel/live'),
  'list assets': read('posture', `${AI}/assets`),
  'list engagements': read('redteam', `${AI}/redteam`),
  'pipeline status': read('orchestrator', `${PIPELINE}/status`),
  'scan code': {
    service: 'scanners',
    everyMs: 500,
    request: () => ['POST', '/api/vibe-code/scan', { code: 'eval(input())', language: 'python' }],
  },
  'create account': {
    service: 'auth',
    everyMs: 1500,
    asAdmin: true,
    request: () => ['POST', '/api/admin/accounts', newAccount()],
    stored: ({ id }) => `/api/admin/accounts/${id}`,
  },
  'create watchlist': {
    service: 'intel',
    everyMs: 1000,
    request: () => ['POST', WATCHLISTS, { name: 'Chaos', entries: [{ vendor: 'apache' }] }],
    stored: ({ data }) => `${WATCHLISTS}/${data.id}`,
    isRemovedAfter: true,
    // The accounts have room for no more, which a scenario reaches on a slow machine.
    atMost: 200,
  },
  'register asset': {
    service: 'posture',
    everyMs: 1000,
    request: ({ endpoint }) => ['POST', `${AI}/assets/register`, newAsset({ endpoint })],
    stored: ({ asset_id }) => `${AI}/assets/${asset_id}`,
    isRemovedAfter: true,
  },
  'start engagement': {
    service: 'redteam',
    // The target is an asset, so there is nothing to engage without that service.
    alsoNeeds: 'posture',
    everyMs: 2000,
    request: ({ assetId }) => [
      'POST',
      `${AI}/redteam/engage`,
      { target_asset_id: assetId, intensity: 'light', attack_categories: ['prompt_injection'] },
    ],
    stored: ({ engagement_id }) => `${AI}/redteam/${engagement_id}`,
    isJob: true,
  },
  'start pipeline': {
    service: 'orchestrator',
    everyMs: 6000,
    asAdmin: true,
    request: () => ['POST', `${PIPELINE}/run`, { max_items: 3 }],
    stored: ({ job_id }) => `${PIPELINE}/jobs/${job_id}`,
    isJob: true,
  },
};
