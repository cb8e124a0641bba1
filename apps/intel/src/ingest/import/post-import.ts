import { Injectable } from '@nestjs/common';
import { IndicatorReview } from '../../store/writers/indicator-review.js';
import { Rescorer } from '../../store/writers/rescorer.js';

/** Brings up to date all that depends on more than the records which were just stored. */
@Injectable()
export class Settler {
  private last: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly review: IndicatorReview,
    private readonly rescorer: Rescorer,
  ) {}

  /** Returns how many scores changed. Calls take turns, as the later then has little left to do. */
  settle(signal?: AbortSignal): Promise<number> {
    const turn = this.last.then(async () => {
      await this.review.settle(signal);
      return this.rescorer.settle(signal);
    });
    this.last = turn.catch(() => undefined);
    return turn;
  }
}
