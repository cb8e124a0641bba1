import type { Reply } from '../../api/types';

export const EXPOSURE = 'GET /api/v1/intel/exposure';

export type ExposurePage = Reply<typeof EXPOSURE>['data'];

export type Flaw = Extract<ExposurePage['items'][number], { basis: string }>;

export type Upgrade = Extract<ExposurePage['items'][number], { action: string }>;

export type ExposedAsset = Flaw['assets'][number];
