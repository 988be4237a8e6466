// How the page writes numbers and names.

/** Counts arrive as strings, since they pass 2^53. */
export function grouped(count: number | string): string {
  return BigInt(count).toLocaleString("en");
}

export function counted(count: number | string, one: string, many = `${one}s`): string {
  return `${grouped(count)} ${String(count) === "1" ? one : many}`;
}

const longUnits = { years: 31_557_600, days: 86_400, hours: 3600, min: 60 };

export function duration(seconds: number): string {
  const [name, length] = Object.entries(longUnits).find(([, length]) => seconds >= 2 * length) ?? [];
  if (length) return `${grouped(Math.round(Number((seconds / length).toPrecision(2))))}\u00a0${name ?? ""}`;
  const rounded = Number(seconds.toPrecision(2)); // first, since that may reach the next unit
  const [value, unit] = rounded >= 1 ? [rounded, "s"] : rounded >= 1e-3 ? [rounded * 1e3, "ms"] : [rounded * 1e6, "µs"];
  return `${Number(value.toPrecision(2))}\u00a0${unit}`;
}

/** The library's messages have no capital and no full stop. One that opens with n=9 or a file's name stays so. */
export function sentence(text: string): string {
  return text.replace(/^[a-z](?=[a-z]*[ ,:])/, (first) => first.toUpperCase()) + (/[.?!]$/.test(text) ? "" : ".");
}

export function listed(items: string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}

/** The library's ways of counting, from the plainest to the fastest. */
export const methods = ["scan", "columns", "bitmask", "colour"] as const;
