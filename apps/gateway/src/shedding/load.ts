/** What one request holds of the gateway's capacity. */
export interface Share {
  isWorking: boolean;
  /** Its body found no room. */
  isRefused: boolean;
  bytes: number;
}

/** The work and the bytes that a gateway has taken on. */
export class Load {
  working = 0;
  bytes = 0;

  constructor(
    private readonly maxWorking: number,
    private readonly maxBytes: number,
  ) {}

  /** Says whether there was a place. */
  startWork(share: Share): boolean {
    if (share.isWorking) return true;
    if (this.working >= this.maxWorking || this.bytes >= this.maxBytes) return false;
    share.isWorking = true;
    this.working++;
    return true;
  }

  pauseWork(share: Share): void {
    if (share.isWorking) this.working--;
    share.isWorking = false;
  }

  /** Says whether they fit. Uploads get half of the room, so that a flood of them stops no read. */
  addUpload(share: Share, bytes: number, isSmall: boolean): boolean {
    this.addBytes(share, bytes);
    return this.bytes <= (isSmall ? this.maxBytes : this.maxBytes / 2);
  }

  addBytes(share: Share, bytes: number): void {
    share.bytes += bytes;
    this.bytes += bytes;
  }

  release(share: Share): void {
    this.pauseWork(share);
    this.addBytes(share, -share.bytes);
  }
}
