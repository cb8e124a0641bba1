import { ANONYMOUS, isAnonymous } from '#platform';

/** What one request holds of the gateway's capacity. */
export interface Share {
  callerKey: string;
  isWorking: boolean;
  /** Its body was refused, because its caller has too many bytes buffered. */
  isRefused: boolean;
  bytes: number;
}

/**
 * A caller may take more while it holds less than a part of what is still free. So a lone account
 * gets half, and however many are greedy, some is left for the next.
 */
const PART_OF_FREE = { account: 1, allAnonymous: 1 / 2, address: 1 / 4 };

/** An amount of one resource, and how much of it each caller holds. */
class Capacity {
  used = 0;
  private readonly held = new Map<string, number>();

  constructor(private readonly total: number) {}

  hasRoomFor(callerKey: string): boolean {
    const free = this.total - this.used;
    return holdersOf(callerKey).every(([key, part]) => (this.held.get(key) ?? 0) < part * free);
  }

  add(callerKey: string, amount: number): void {
    this.used += amount;
    for (const [key] of holdersOf(callerKey)) {
      const held = (this.held.get(key) ?? 0) + amount;
      if (held > 0) this.held.set(key, held);
      else this.held.delete(key);
    }
  }
}

/** Addresses are cheap, so anonymous callers also count as one. */
function holdersOf(callerKey: string): [key: string, part: number][] {
  if (!isAnonymous(callerKey)) return [[callerKey, PART_OF_FREE.account]];
  return [
    [callerKey, PART_OF_FREE.address],
    [ANONYMOUS, PART_OF_FREE.allAnonymous],
  ];
}

/** The work and the bytes that a gateway has taken on. */
export class Load {
  private readonly places: Capacity;
  private readonly bytes: Capacity;

  constructor(maxWorking: number, maxBytes: number) {
    this.places = new Capacity(maxWorking);
    this.bytes = new Capacity(maxBytes);
  }

  get working(): number {
    return this.places.used;
  }

  /** Replies that its caller has not yet read count against a new request. */
  admit(share: Share): boolean {
    return this.bytes.hasRoomFor(share.callerKey) && this.startWork(share);
  }

  /** Says whether there was a place. */
  startWork(share: Share): boolean {
    if (share.isWorking) return true;
    if (!this.places.hasRoomFor(share.callerKey)) return false;
    share.isWorking = true;
    this.places.add(share.callerKey, 1);
    return true;
  }

  pauseWork(share: Share): void {
    if (share.isWorking) this.places.add(share.callerKey, -1);
    share.isWorking = false;
  }

  /** Says whether they fit. */
  addUpload(share: Share, bytes: number): boolean {
    this.addBytes(share, bytes);
    return this.bytes.hasRoomFor(share.callerKey);
  }

  addBytes(share: Share, bytes: number): void {
    share.bytes += bytes;
    this.bytes.add(share.callerKey, bytes);
  }

  release(share: Share): void {
    this.pauseWork(share);
    this.addBytes(share, -share.bytes);
  }
}
