import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  ApiError,
  type AssetRef,
  getTarget,
  PROOF_METHODS,
  type ProofMethod,
  type RequestOf,
  secretsOf,
  type Target,
  type VerificationResult,
  verifyAsset,
} from '#contracts';
import { Handles } from '#platform';
import { Vault } from '../description/vault.js';
import { Asset } from '../store/asset.entity.js';
import { findAsset, assertHasEndpoint } from '../store/find-asset.js';
import { Permissions } from './permissions.js';
import { type ProofAttempt, Proofs } from './proofs.js';

@Controller()
export class PermissionController {
  constructor(
    private readonly db: EntityManager,
    private readonly vault: Vault,
    private readonly proofs: Proofs,
    private readonly permissions: Permissions,
  ) {}

  @Handles(getTarget)
  async target(ref: AssetRef): Promise<Target> {
    const asset = await findAsset(this.db, ref);
    assertHasEndpoint(asset);
    const parts = this.vault.open(asset);
    return {
      assetId: asset.id,
      name: asset.name,
      type: asset.type,
      maskedEndpoint: asset.maskedEndpoint,
      ...parts,
      tools: parts.tools ?? [],
      policies: asset.policies,
      sample: asset.sample,
      protectedValues: parts.protectedValues ?? {},
      secrets: secretsOf(parts.endpoint, parts.connection),
      permission: await this.permissions.of(asset, parts),
    };
  }

  /** A failed attempt keeps an earlier proof, as the failure may be temporary. */
  @Handles(verifyAsset)
  async verify(request: RequestOf<typeof verifyAsset>): Promise<VerificationResult> {
    const asset = await findAsset(this.db, request);
    assertHasEndpoint(asset);
    const attempts: ProofAttempt[] = [];
    for (const method of request.input.method ? [request.input.method] : PROOF_METHODS) {
      const attempt = await this.proofs.attempt(asset, method);
      attempts.push(attempt);
      if (attempt.found) {
        await this.keepProof(asset, method);
        break;
      }
    }
    return { ...this.proofs.view(asset), attempts };
  }

  private async keepProof(asset: Asset, method: ProofMethod): Promise<void> {
    asset.proof = { method, at: new Date().toISOString() };
    const unmoved = { id: asset.id, maskedEndpoint: asset.maskedEndpoint };
    const { affected } = await this.db.update(Asset, unmoved, {
      proof: asset.proof,
    });
    if (!affected) throw new ApiError('CONFLICT', 'The endpoint changed meanwhile. Verify again.');
  }
}
