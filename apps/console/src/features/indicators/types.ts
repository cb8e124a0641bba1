import type { Reply } from '../../api/types';

export type Indicator = Reply<'GET /api/v1/intel/iocs'>['data']['items'][number];
