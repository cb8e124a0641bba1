import { intelApi } from '../../access/access.js';

/** A scope of its own, because events tell of assets and engagements as well as of intelligence. */
export const access = intelApi({ tier: 'ENTERPRISE', scope: 'webhooks' });
