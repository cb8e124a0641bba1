import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');
const HOST_NAME = /^(?!-)[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})*$/i;

/** Whether an address is routed on the public internet. */
export function isPublicAddress(address: string): boolean {
  if (!isIP(address)) return false;
  const parsed = ipaddr.process(address);
  // ipaddr.js also calls unassigned IPv6 space unicast, and ::7f00:1 lies there.
  return parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(GLOBAL_IPV6));
}

export function isAddressOrRange(entry: string): boolean {
  const [address = ''] = entry.split('/');
  return isIP(address) !== 0 && (entry === address || ipaddr.isValidCIDR(entry));
}

export function isAllowEntry(entry: string): boolean {
  return isAddressOrRange(entry) || HOST_NAME.test(entry);
}

/** A URL's host as resolvers and allow-lists spell it. */
export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$|\.$/g, '');
}

export class AllowList {
  private readonly names: Set<string>;
  private readonly ranges: [ipaddr.IPv4 | ipaddr.IPv6, number][];

  constructor(entries: string[]) {
    const names = entries.filter((entry) => !isAddressOrRange(entry));
    this.names = new Set(names.map((name) => name.toLowerCase()));
    this.ranges = entries.filter(isAddressOrRange).map((entry) => {
      const wholeAddress = isIP(entry) === 4 ? '/32' : '/128';
      return ipaddr.parseCIDR(entry.includes('/') ? entry : entry + wholeAddress);
    });
  }

  get isEmpty(): boolean {
    return this.names.size === 0 && this.ranges.length === 0;
  }

  hasName(host: string): boolean {
    return this.names.has(host.toLowerCase().replace(/\.$/, ''));
  }

  hasAddress(address: string): boolean {
    if (!isIP(address)) return false;
    const parsed = ipaddr.process(address);
    return this.ranges.some((range) => range[0].kind() === parsed.kind() && parsed.match(range));
  }
}
