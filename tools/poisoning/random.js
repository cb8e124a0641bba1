/** Seeded, so that the same sources give the same weights. */
export class Random {
  constructor(seed) {
    this.state = seed;
  }

  /** From 0 up to 1. */
  next() {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return this.state / 2 ** 32;
  }

  chance(share) {
    return this.next() < share;
  }

  pick(items) {
    return items[Math.floor(this.next() * items.length)];
  }

  shuffled(items) {
    const keyed = items.map((item) => [this.next(), item]);
    return keyed.sort(([a], [b]) => a - b).map(([, item]) => item);
  }
}
