export const EXIT = { passed: 0, findings: 1, error: 2 };

/** An error that the user can fix. Its message is printed with no stack. */
export class UserError extends Error {}

/** Runs a check to its exit code. */
export async function exitCodeOf(check: () => Promise<number>): Promise<number> {
  // A reader such as `head` may stop early.
  process.stdout.on('error', () => undefined);
  try {
    return await check();
  } catch (error) {
    const isExpected = error instanceof UserError || (error instanceof Error && 'syscall' in error);
    console.error(isExpected ? error.message : error);
    return EXIT.error;
  }
}
