import { useLayoutEffect, useState } from "preact/hooks";

export interface Store<T> {
  get(): T;
  set(value: T): void;
  subscribe(listener: (value: T) => void): () => void;
}

/** A value that lives outside any component. */
export function createStore<T>(initial: T): Store<T> {
  let current = initial;
  const listeners = new Set<(value: T) => void>();
  return {
    get: () => current,
    set(value) {
      current = value;
      for (const listener of listeners) listener(value);
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

/** A choice that this browser remembers, or null until it is made. */
export function createPreference<T extends string>(name: string): Store<T | null> {
  const key = `parvi.${name}`;
  const store = createStore<T | null>(null);
  try {
    store.set(localStorage.getItem(key) as T | null);
    store.subscribe((value) => (value ? localStorage.setItem(key, value) : localStorage.removeItem(key)));
  } catch {
    // Where the browser blocks storage, the choice lasts until the page is closed.
  }
  return store;
}

export function useStore<T>(store: Store<T>): T {
  const [, setValue] = useState(store.get());
  useLayoutEffect(() => {
    setValue(store.get());
    return store.subscribe(setValue);
  }, [store]);
  return store.get();
}
