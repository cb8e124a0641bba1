import { aiApi } from '../../access/access.js';

export const access = aiApi({ tier: 'PRO', scope: 'redteam' });
