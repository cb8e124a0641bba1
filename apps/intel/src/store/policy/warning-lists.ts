import { hash } from 'node:crypto';
import { parse as parseHost } from 'tldts';
import type { WarningList } from '../../records/document-bodies.js';
import { type Observable, readObservable } from '../../records/observable.js';
import { AddressRanges } from './address-ranges.js';

/** These hold before any list is loaded. */
const BUILT_IN: WarningList[] = [
  {
    name: 'private and local addresses',
    match: 'cidr',
    entries: [
      ...['0.0.0.0/8', '10.0.0.0/8', '100.64.0.0/10', '127.0.0.0/8', '169.254.0.0/16'],
      ...['172.16.0.0/12', '192.168.0.0/16', '224.0.0.0/3'],
      ...['::/127', 'fc00::/7', 'fe80::/10', 'ff00::/8'],
    ],
  },
  {
    name: 'hashes of an empty file',
    match: 'string',
    entries: ['md5', 'sha1', 'sha256'].map((algorithm) => hash(algorithm, '')),
  },
];

/** Knows the values that are shared or harmless, and that nobody should block. */
export class WarningLists {
  private readonly ranges = new AddressRanges();
  private readonly exact = new Map<string, string>();
  private readonly sites = new Map<string, string>();
  /** Hosting services, whose subdomains belong to their customers. */
  private readonly hostingServices = new Set<string>();

  constructor(lists: WarningList[]) {
    for (const list of [...lists, ...BUILT_IN]) {
      for (const entry of list.entries) this.add(entry.toLowerCase(), list);
    }
  }

  /** The name of a list that has it. */
  listing({ type, value }: Observable): string | undefined {
    if (type === 'ip') return this.ranges.labelOf(value) ?? this.exact.get(value);
    if (type === 'domain') return this.domainListing(value);
    return this.exact.get(value) ?? (type === 'url' ? this.urlListing(value) : undefined);
  }

  private add(entry: string, { name, match }: WarningList): void {
    if (match === 'cidr') return this.ranges.add(entry, name);
    const bare = entry.replace(/^\./, '');
    this.exact.set(bare, name);
    if (match !== 'hostname') return;
    if (bare === entry) this.sites.set(bare, name);
    else this.hostingServices.add(bare);
  }

  /** mail.google.com is Google's, but evil.duckdns.org is not DuckDNS's. */
  private domainListing(value: string): string | undefined {
    const listed = this.exact.get(value) ?? this.exact.get(value.replace(/^www\./, ''));
    if (listed) return listed;
    const { domain } = parseHost(value, { allowPrivateDomains: true, validateHostname: false });
    if (domain === null) return 'public suffixes';
    return this.hostingServices.has(domain) ? undefined : this.sites.get(domain);
  }

  /** A site's listing covers only its front page, as a trusted site can host a malicious file. */
  private urlListing(value: string): string | undefined {
    const { hostname, port, pathname, search, hash } = new URL(value);
    if (port || search || hash || pathname.length > 1) return undefined;
    const host = readObservable(hostname);
    return host ? this.listing(host) : undefined;
  }
}
