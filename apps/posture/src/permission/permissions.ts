import { isIP } from 'node:net';
import { Injectable } from '@nestjs/common';
import { inspectUrl, reachOf } from '#agent-analysis';
import { hasCredential, type TargetPermission } from '#contracts';
import { Egress, hostOf, isPublicAddress } from '#platform';
import type { PrivateParts } from '../description/description.js';
import type { Asset } from '../store/asset.entity.js';
import { isModelProvider } from './model-providers.js';
import { Proofs } from './proofs.js';

const ASK_OPERATOR = 'The operator can list it in BARTIZAN_TARGET_ALLOW.';

const refused = (reason: string): TargetPermission => ({ permitted: false, reason });

/** Decides whether requests may be sent to an asset's endpoint. */
@Injectable()
export class Permissions {
  constructor(
    private readonly proofs: Proofs,
    private readonly egress: Egress,
  ) {}

  async of(asset: Asset, { endpoint, connection }: PrivateParts): Promise<TargetPermission> {
    const url = new URL(endpoint);
    const isProvider = isModelProvider(url);
    if (isProvider && (hasCredential(connection) || inspectUrl(endpoint).secrets.length > 0)) {
      return { permitted: true, basis: 'model_provider' };
    }
    if (await this.egress.isAllowListed('target', endpoint)) {
      return { permitted: true, basis: 'allow_list' };
    }
    const host = hostOf(url);
    if (isIP(host) ? !isPublicAddress(host) : reachOf(url) === 'loopback') {
      return refused(`${host} is not a public address. ${ASK_OPERATOR}`);
    }
    if (isProvider) {
      return refused(
        `${host} is a model provider. Give the asset's connection an API key of its own.`,
      );
    }
    return this.byProof(asset, host);
  }

  /** For a URL that is no asset's. A proof is of a host, so that of any asset there will do. */
  async ofUrl(url: string, proved: Asset[]): Promise<TargetPermission> {
    if (await this.egress.isAllowListed('target', url))
      return { permitted: true, basis: 'allow_list' };
    const host = hostOf(new URL(url));
    const isProof = (asset: Asset): boolean =>
      hostOf(new URL(asset.maskedEndpoint)) === host && this.proofs.view(asset).verified;
    if (proved.some(isProof)) return { permitted: true, basis: 'proof_of_control' };
    return refused(
      `Control of ${host} has not been proved. Register an asset on it, and verify that. ` +
        `Is the host private? ${ASK_OPERATOR}`,
    );
  }

  private byProof(asset: Asset, host: string): TargetPermission {
    const { verified, verified_at, token, http_url, dns_name } = this.proofs.view(asset);
    if (verified) return { permitted: true, basis: 'proof_of_control' };
    const inDns = dns_name ? ` or as a TXT record of ${dns_name}` : '';
    return refused(
      `Control of ${host} ${verified_at ? 'was proved too long ago' : 'has not been proved'}. ` +
        `Publish the line ${token} at ${http_url}${inDns}, then verify the asset. ` +
        `Is the host private? ${ASK_OPERATOR}`,
    );
  }
}
