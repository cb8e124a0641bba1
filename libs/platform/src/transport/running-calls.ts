/** The calls that one service is working on, which it keeps to a bounded number. */
export class RunningCalls {
  private readonly all = new Set<Promise<unknown>>();
  private readonly byName = new Map<string, number>();

  constructor(private readonly max: number) {}

  /** One kind gets half of the places, so that a flood of sign-ins leaves room to check keys. */
  hasRoomFor(name: string): boolean {
    return this.all.size < this.max && (this.byName.get(name) ?? 0) < this.max / 2;
  }

  async add<T>(name: string, call: Promise<T>): Promise<T> {
    this.all.add(call);
    this.count(name, 1);
    try {
      return await call;
    } finally {
      this.all.delete(call);
      this.count(name, -1);
    }
  }

  async ended(): Promise<void> {
    await Promise.allSettled(this.all);
    // Lets the last replies be sent before the connections close.
    await new Promise(setImmediate);
  }

  private count(name: string, change: number): void {
    this.byName.set(name, (this.byName.get(name) ?? 0) + change);
  }
}
