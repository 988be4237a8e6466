// What the browser keeps between visits. Where it refuses to, values last until a reload.

const fallback = new Map<string, string>();

export function recall(key: string): string | undefined {
  try {
    return fallback.get(key) ?? localStorage.getItem(`queens.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Reports whether the value will survive a reload. */
export function remember(key: string, value: string): boolean {
  try {
    localStorage.setItem(`queens.${key}`, value);
    fallback.delete(key);
    return true;
  } catch {
    fallback.set(key, value);
    return false;
  }
}
