import { intelApi } from '../../access/access.js';

export const read = intelApi({ tier: 'ENTERPRISE', scope: 'intel:read' });
export const write = intelApi({ tier: 'ENTERPRISE', scope: 'intel:write' });
