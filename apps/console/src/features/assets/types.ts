import { CHOICES } from '../../../generated/choices';
import type { Body, Reply } from '../../api/types';

export type Asset = Reply<'GET /api/ai-security/assets/{id}'>;

export type AssetInput = Body<'POST /api/ai-security/assets/register'>;

export const ASSET_TYPES = CHOICES['RegisterAssetInput.type'];
