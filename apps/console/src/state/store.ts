import { useSyncExternalStore } from 'react';

/** A value that lives outside React, for what both components and requests need. */
export class Store<T> {
  private readonly listeners = new Set<() => void>();

  constructor(private value: T) {}

  get = (): T => this.value;

  set = (value: T): void => {
    this.value = value;
    for (const listener of this.listeners) listener();
  };

  subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };
}

export function useStore<T>(store: Store<T>): T {
  return useSyncExternalStore(store.subscribe, store.get);
}

/** Kept in the browser's storage where that is allowed, and otherwise until the page is left. */
export function savedStore<T>(
  area: 'localStorage' | 'sessionStorage',
  key: string,
): Store<T | null> {
  const load = (): T | null => {
    try {
      return JSON.parse(window[area].getItem(key) ?? 'null') as T | null;
    } catch {
      return null;
    }
  };
  const store = new Store(load());
  store.subscribe(() => {
    try {
      if (store.get() === null) window[area].removeItem(key);
      else window[area].setItem(key, JSON.stringify(store.get()));
    } catch {
      // Storage is switched off or full, and the value in memory still holds.
    }
  });
  window.addEventListener('storage', (change) => {
    if (change.key === key) store.set(load());
  });
  return store;
}
