import { ApiError } from '#contracts';

/** An error that the operator can fix. The command line prints its message and no stack. */
export class StartError extends Error {}

export function messageOf(error: unknown): string {
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}

export function exitWithError(error: unknown): void {
  console.error(error instanceof StartError || error instanceof ApiError ? error.message : error);
  process.exitCode = 1;
  // A start that failed half-way may have left a connection open.
  setTimeout(() => process.exit(), 1000).unref();
}
