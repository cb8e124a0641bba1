import { Store, useStore } from './store';

const drafts = new Map<string, Store<unknown>>();

/** State that outlives its view, such as pasted code. It is never written to the browser's storage. */
export function useDraft<T>(name: string, initial: T): [T, (value: T) => void] {
  if (!drafts.has(name)) drafts.set(name, new Store<unknown>(initial));
  const store = drafts.get(name) as Store<T>;
  return [useStore(store), store.set];
}

export function forgetDrafts(): void {
  drafts.clear();
}
