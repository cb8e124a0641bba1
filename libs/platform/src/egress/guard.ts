import { lookup } from 'node:dns/promises';
import { isIP, type LookupFunction } from 'node:net';
import { Agent, type Dispatcher } from 'undici';
import { type AllowList, isPublicAddress } from '../common/addresses.js';
import { EgressError } from './response.js';

export type Resolver = (host: string) => Promise<string[]>;

export const systemResolver: Resolver = async (host) =>
  (await lookup(host, { all: true })).map(({ address }) => address);

const MAX_MESSAGE_BYTES = 2 * 1024 * 1024;

/** Connects only to addresses that it has checked, so a name cannot change between the two. */
export class Guard {
  private readonly agent: Agent;

  constructor(
    private readonly allowed: AllowList,
    private readonly resolve: Resolver,
    private readonly hint: string,
  ) {
    this.agent = new Agent({
      connect: { lookup: this.lookup },
      webSocket: { maxPayloadSize: MAX_MESSAGE_BYTES },
    });
  }

  dispatcherFor(host: string): Dispatcher {
    // No lookup is made for a literal address.
    if (isIP(host)) this.check(host, [host]);
    return this.agent;
  }

  /** Whether the allow-list has the host's name or all of its addresses. */
  async lists(host: string): Promise<boolean> {
    if (this.allowed.hasName(host)) return true;
    if (this.allowed.isEmpty) return false;
    const addresses = isIP(host) ? [host] : await this.resolve(host).catch(() => []);
    return addresses.length > 0 && addresses.every((address) => this.allowed.hasAddress(address));
  }

  close(): Promise<void> {
    return this.agent.destroy();
  }

  private check(host: string, addresses: string[]): string[] {
    const isPermitted = (address: string): boolean =>
      isPublicAddress(address) || this.allowed.hasAddress(address);
    if (this.allowed.hasName(host) || addresses.every(isPermitted)) return addresses;
    throw new EgressError('refused', `${host} is not a public address. ${this.hint}`);
  }

  private readonly lookup: LookupFunction = (host, options, done) => {
    this.resolve(host)
      .then((addresses) => this.check(host, addresses))
      .then((addresses) => {
        const [first] = addresses;
        if (!first) throw new Error('the name has no address');
        const all = addresses.map((address) => ({ address, family: isIP(address) }));
        if (options.all) done(null, all);
        else done(null, first, isIP(first));
      })
      .catch((error: Error) => done(error, []));
  };
}
