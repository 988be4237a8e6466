// What the browser keeps. Where it refuses to, values last until a reload.

export interface Store {
  recall(key: string): string | undefined;
  /** Reports whether the value will survive a reload. */
  remember(key: string, value: string): boolean;
}

export function storeIn(storage: () => Pick<Storage, "getItem" | "setItem">): Store {
  const fallback = new Map<string, string>();
  return {
    recall(key) {
      try {
        return fallback.get(key) ?? storage().getItem(`queens.${key}`) ?? undefined;
      } catch {
        return undefined;
      }
    },
    remember(key, value) {
      try {
        storage().setItem(`queens.${key}`, value);
        fallback.delete(key);
        return true;
      } catch {
        fallback.set(key, value);
        return false;
      }
    },
  };
}

/** Every tab sees this store, and it lasts between visits. */
export const lasting = storeIn(() => localStorage);
export const thisTab = storeIn(() => sessionStorage);

/** Returns undefined for what is absent or damaged. */
export function recallJSON(store: Store, key: string): unknown {
  try {
    return JSON.parse(store.recall(key) ?? "");
  } catch {
    return undefined;
  }
}

/** Calls back when another tab changes the lasting store. */
export function onOtherTab(callback: (key: string) => void): void {
  addEventListener("storage", ({ key }) => callback(key?.replace(/^queens\./, "") ?? ""));
}
