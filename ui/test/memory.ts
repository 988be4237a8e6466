import { type Store, storeIn } from "../src/storage";

/** A store over these items, spelt as the browser holds them. */
export function memory(items: Record<string, string> = {}): Store {
  return storeIn(() => ({ getItem: (key) => items[key] ?? null, setItem: (key, value) => void (items[key] = value) }));
}
