/** A failure at the publisher's end. The message is shown to users, so it never holds a URL. */
export class SyncError extends Error {
  constructor(
    message: string,
    readonly retryAfter?: Date,
  ) {
    super(message);
  }
}

/** The reply was stored, but most of a kind of record in it could not be read. */
export class Unreadable extends SyncError {
  constructor(problem: string) {
    super(`The publisher's format may have changed: ${problem}.`);
  }
}

export class NotFound extends SyncError {}
