import { createHmac, type KeyObject } from 'node:crypto';
import { Resolver } from 'node:dns/promises';
import { isIP } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { DAY_MS, type ProofMethod, type ProofOfControl } from '#contracts';
import { Egress, EgressError, hostOf, persistentKey, Settings } from '#platform';
import { decodeText } from '#text';
import { PostureSettings } from '../settings/posture-settings.js';
import type { Asset } from '../store/asset.entity.js';

export interface ProofAttempt {
  method: ProofMethod;
  found: boolean;
  detail: string;
}

type Outcome = Omit<ProofAttempt, 'method'>;

const WELL_KNOWN_PATH = '/.well-known/bartizan-verification.txt';
const DNS_LABEL = '_bartizan-verification';
const TIMEOUT_MS = 5000;
const MAX_FILE_BYTES = 16_384;

const NOTHING_TO_PROVE: ProofOfControl = {
  verified: false,
  method: null,
  verified_at: null,
  expires_at: null,
  token: '',
  http_url: '',
  dns_name: null,
};

const missing = (detail: string): Outcome => ({ found: false, detail });

/** A token that an account puts on a host, to show that it controls the host. */
@Injectable()
export class Proofs implements OnModuleInit {
  private key!: KeyObject;

  constructor(
    private readonly db: EntityManager,
    private readonly platformSettings: Settings,
    private readonly settings: PostureSettings,
    private readonly egress: Egress,
  ) {}

  async onModuleInit(): Promise<void> {
    this.key = await persistentKey(this.db, this.platformSettings, 'proof of control');
  }

  view({ accountId, maskedEndpoint, proof }: Asset): ProofOfControl {
    if (!maskedEndpoint) return NOTHING_TO_PROVE;
    const url = new URL(maskedEndpoint);
    const host = hostOf(url);
    // Hosts change hands, so a proof does not last.
    const expiry =
      proof && Date.parse(proof.at) + this.settings.values.BARTIZAN_PROOF_DAYS * DAY_MS;
    const digest = createHmac('sha256', this.key).update(`${accountId} ${host}`).digest('hex');
    return {
      verified: Boolean(expiry && expiry > Date.now()),
      method: proof?.method ?? null,
      verified_at: proof?.at ?? null,
      expires_at: expiry ? new Date(expiry).toISOString() : null,
      token: `bartizan-verification=${digest.slice(0, 40)}`,
      http_url: url.origin + WELL_KNOWN_PATH,
      dns_name: isIP(host) ? null : `${DNS_LABEL}.${host}`,
    };
  }

  async attempt(asset: Asset, method: ProofMethod): Promise<ProofAttempt> {
    const { token, http_url, dns_name } = this.view(asset);
    const search = method === 'http' ? this.inFile(http_url, token) : this.inDns(dns_name, token);
    return { method, ...(await search) };
  }

  /** The request carries neither the token nor a credential, so an echo proves nothing. */
  private async inFile(url: string, token: string): Promise<Outcome> {
    try {
      const limits = { timeoutMs: TIMEOUT_MS, maxBytes: MAX_FILE_BYTES };
      const response = await this.egress.request({ purpose: 'target', url, ...limits });
      if (response.status !== 200) {
        response.discard();
        return missing(`${url} answered ${response.status}, not 200. No redirect is followed.`);
      }
      const lines = decodeText(await buffer(response.chunks())).split(/[\r\n]/);
      const found = lines.some((line) => line.trim() === token);
      return { found, detail: `${url} ${found ? 'has' : 'has no line that is'} the token.` };
    } catch (error) {
      if (error instanceof EgressError) return missing(error.message);
      throw error;
    }
  }

  private async inDns(name: string | null, token: string): Promise<Outcome> {
    if (!name) return missing('The endpoint is an address, which has no DNS records.');
    const resolver = new Resolver({ timeout: TIMEOUT_MS / 2, tries: 2 });
    const servers = this.settings.values.BARTIZAN_DNS_SERVERS;
    if (servers.length > 0) resolver.setServers(servers);
    const deadline = setTimeout(() => resolver.cancel(), TIMEOUT_MS);
    try {
      const records = await resolver.resolveTxt(name);
      const found = records.some((chunks) => chunks.join('').trim() === token);
      return { found, detail: `${found ? 'A' : 'No'} TXT record of ${name} is the token.` };
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      return missing(`No TXT record of ${name} could be read (${code}).`);
    } finally {
      clearTimeout(deadline);
    }
  }
}
