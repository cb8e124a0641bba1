import { aiApi } from '../../access/access.js';

export const readPosture = aiApi({ tier: 'STARTER', scope: 'posture:read' });
export const writePosture = aiApi({ tier: 'STARTER', scope: 'posture:write' });
