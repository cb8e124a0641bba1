import { ANONYMOUS, isAnonymous } from '#platform';

/** The slot and the bytes that one request has reserved. */
export interface Reservation {
  callerKey: string;
  isWorking: boolean;
  /** Its body was refused, because its caller has too many bytes buffered. */
  isRefused: boolean;
  bytes: number;
}

/**
 * A caller may reserve more while it holds less than this fraction of what is free. So one account
 * gets at most half, and some capacity always remains for the next caller.
 */
const PART_OF_FREE = { account: 1, allAnonymous: 1 / 2, address: 1 / 4 };

/** An amount of one resource, and how much of it each caller holds. */
class Capacity {
  used = 0;
  private readonly held = new Map<string, number>();

  constructor(private readonly total: number) {}

  isAvailableTo(callerKey: string): boolean {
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

/** Counts the requests in progress and the bytes that they buffer. */
export class GatewayCapacity {
  private readonly slots: Capacity;
  private readonly bytes: Capacity;

  constructor(maxWorking: number, maxBytes: number) {
    this.slots = new Capacity(maxWorking);
    this.bytes = new Capacity(maxBytes);
  }

  get working(): number {
    return this.slots.used;
  }

  /** Replies that its caller has not yet read count against a new request. */
  admit(reservation: Reservation): boolean {
    return this.bytes.isAvailableTo(reservation.callerKey) && this.startWork(reservation);
  }

  /** Returns false if no slot is available to the caller. */
  startWork(reservation: Reservation): boolean {
    if (reservation.isWorking) return true;
    if (!this.slots.isAvailableTo(reservation.callerKey)) return false;
    reservation.isWorking = true;
    this.slots.add(reservation.callerKey, 1);
    return true;
  }

  pauseWork(reservation: Reservation): void {
    if (reservation.isWorking) this.slots.add(reservation.callerKey, -1);
    reservation.isWorking = false;
  }

  /** Returns false if the caller now buffers too many bytes. */
  addUpload(reservation: Reservation, bytes: number): boolean {
    this.addBytes(reservation, bytes);
    return this.bytes.isAvailableTo(reservation.callerKey);
  }

  addBytes(reservation: Reservation, bytes: number): void {
    reservation.bytes += bytes;
    this.bytes.add(reservation.callerKey, bytes);
  }

  release(reservation: Reservation): void {
    this.pauseWork(reservation);
    this.addBytes(reservation, -reservation.bytes);
  }
}
