import { Injectable } from '@nestjs/common';
import { IndicatorReview } from '../../store/writers/indicator-review.js';
import { Rescorer } from '../../store/writers/rescorer.js';

/** Refreshes indicator statuses and threat scores after an import, a sync or a purge. */
@Injectable()
export class PostImport {
  private last: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly review: IndicatorReview,
    private readonly rescorer: Rescorer,
  ) {}

  /** Returns how many scores changed. Calls run one at a time, so that no work is done twice. */
  run(signal?: AbortSignal): Promise<number> {
    const current = this.last.then(async () => {
      await this.review.reviewIfStale(signal);
      return this.rescorer.rescoreIfStale(signal);
    });
    this.last = current.catch(() => undefined);
    return current;
  }
}
