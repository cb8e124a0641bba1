/** Yields the same items, and starts to make the next one while the caller works on this one. */
export async function* prefetch<T>(items: AsyncGenerator<T>): AsyncGenerator<T> {
  let next = items.next();
  for (let item = await next; !item.done; item = await next) {
    next = items.next();
    // A failure is thrown when that item is awaited, and must not count as unhandled until then.
    next.catch(() => undefined);
    yield item.value;
  }
}
