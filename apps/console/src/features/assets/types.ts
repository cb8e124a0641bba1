import { CHOICES } from '../../../generated/choices';
import type { Body, Reply } from '../../api/types';

export type Asset = Reply<'GET /api/ai-security/assets/{id}'>;

export type AssetInput = Body<'POST /api/ai-security/assets/register'>;

export const ASSET_TYPES = CHOICES['RegisterAssetInput.type'];

export type Component = Asset['components'][number];

export const componentKey = ({ ecosystem, name, version }: Component): string =>
  JSON.stringify([ecosystem, name, version]);
