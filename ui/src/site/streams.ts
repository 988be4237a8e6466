// The ways in which programs written for Node read their input and print.

function shown(value: unknown): string {
  const listing = (_: string, item: unknown) =>
    item instanceof Set || item instanceof Map ? [...item] : typeof item === "bigint" ? String(item) : item;
  const isPlain: boolean = typeof value === "object" && !(value instanceof Error);
  try {
    return isPlain ? JSON.stringify(value, listing) : String(value);
  } catch {
    return "[Circular]";
  }
}

/** What console.log prints. */
export function format(values: unknown[]): string {
  const [first, ...rest] = values;
  if (typeof first !== "string") return values.map(shown).join(" ");
  const filled = first.replace(/%[sdifj]/g, (place) => (rest.length > 0 ? shown(rest.shift()) : place));
  return [filled, ...rest.map(shown)].join(" ");
}

type Listener = (text?: string) => void;

/** Gives the pieces one at a time, to whoever listens or asks, and then ends. */
function reader(pieces: string[], piece: string, end: string) {
  const listeners: Partial<Record<string, Listener[]>> = {};
  const asked: Listener[] = [];
  let isClosed = false;
  const emit = (kind: string, text?: string) => listeners[kind]?.forEach((listener) => listener(text));
  const close = () => {
    if (isClosed) return;
    isClosed = true;
    emit(end);
  };
  const flow = () =>
    setTimeout(() => {
      if (isClosed) return;
      const text = pieces.shift();
      if (text === undefined) close();
      else (asked.shift() ?? ((line) => emit(piece, line)))(text);
      flow();
    });
  const on = (kind: string, listener: Listener) => {
    (listeners[kind] ??= []).push(listener);
    flow();
    return stream;
  };
  const stream: object = {
    fd: 0,
    on,
    once: on,
    close,
    pause: () => stream,
    resume: () => stream,
    setEncoding: () => stream,
    question: (_: string, listener?: Listener) =>
      new Promise((resolve) => {
        asked.push(listener ?? resolve);
        flow();
      }),
    [Symbol.asyncIterator]: () => pieces.values(),
  };
  return stream;
}

export function stdin(input: string): object {
  return reader(input ? [input] : [], "data", "end");
}

export function readline(input: string): object {
  return { createInterface: () => reader(input.split("\n").slice(0, -1), "line", "close") };
}
