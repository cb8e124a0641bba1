import ipaddr from 'ipaddr.js';

type Address = ipaddr.IPv4 | ipaddr.IPv6;

function bitsOf(address: Address): string {
  return address
    .toByteArray()
    .map((byte) => byte.toString(2).padStart(8, '0'))
    .join('');
}

/** Address ranges, each with a label. A lookup costs one step for each length of prefix. */
export class AddressRanges {
  private readonly labels = new Map<string, string>();
  private readonly lengths = new Set<number>();

  /** Takes a CIDR range or one address, and passes over anything else. */
  add(range: string, label: string): void {
    const [start = '', length] = range.split('/');
    if (!ipaddr.isValid(start)) return;
    const address = ipaddr.parse(start);
    const prefix = bitsOf(address).slice(0, length === undefined ? undefined : Number(length));
    if (prefix === '' && length !== '0') return;
    this.labels.set(address.kind() + prefix, label);
    this.lengths.add(prefix.length);
  }

  labelOf(text: string): string | undefined {
    if (this.lengths.size === 0 || !ipaddr.isValid(text)) return undefined;
    const address = ipaddr.parse(text);
    const bits = bitsOf(address);
    for (const length of this.lengths) {
      const label = this.labels.get(address.kind() + bits.slice(0, length));
      if (label) return label;
    }
    return undefined;
  }
}
