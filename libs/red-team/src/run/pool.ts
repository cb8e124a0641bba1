/** Runs steps in order, `size` at a time. After a failure it starts no more. */
export async function inPool<T>(steps: (() => Promise<T>)[], size: number): Promise<T[]> {
  const waiting = [...steps.entries()];
  const results: T[] = [];
  const work = async (): Promise<void> => {
    try {
      for (let next = waiting.shift(); next; next = waiting.shift()) {
        results[next[0]] = await next[1]();
      }
    } catch (error) {
      waiting.length = 0;
      throw error;
    }
  };
  await Promise.all(Array.from({ length: size }, work));
  return results;
}
