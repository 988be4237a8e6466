// The ways in which programs written for Node read their input and print.
import { Buffer } from "buffer";
import { EventEmitter } from "events";
import { format, inspect } from "node-inspect-extracted";
import { type Lack, partial } from "./partial";

export type Print = (text: string, descriptor: number) => void;
type Piece = string | Buffer;

/** Values are shown by Node's own code. Any other method prints only that it is left out, where no answer is read. */
export function consoleOf(print: Print): object {
  const printer =
    (descriptor: number) =>
    (...values: unknown[]) =>
      print(`${format(...values)}\n`, descriptor);
  const [log, error] = [printer(1), printer(2)];
  const leftOut = Object.keys(console).map((name) => [
    name,
    () => error(`[console.${name} is not shown in a browser]`),
  ]);
  return {
    ...(Object.fromEntries(leftOut) as object),
    log,
    info: log,
    debug: log,
    warn: error,
    error,
    dir: (value: unknown, options?: object) => print(`${inspect(value, options)}\n`, 1),
    assert(holds: unknown, ...message: unknown[]) {
      if (!holds) error("%s", message.length > 0 ? `Assertion failed: ${format(...message)}` : "Assertion failed");
    },
  };
}

/** Gives the pieces one at a time, to whoever listens or asks, and then ends. */
function reader(pieces: () => Piece[], events: { piece: string; ends: string[] }, lack: Lack) {
  const emitter = new EventEmitter();
  const asked: ((piece: Piece) => void)[] = [];
  let isClosed = false;
  const close = () => {
    if (isClosed) return;
    isClosed = true;
    for (const end of events.ends) emitter.emit(end);
  };
  const flow = () =>
    setTimeout(() => {
      if (isClosed) return;
      const piece = pieces().shift();
      if (piece === undefined) close();
      else (asked.shift() ?? ((given) => emitter.emit(events.piece, given)))(piece);
      flow();
    });
  emitter.on("newListener", (kind: string) => {
    if (![events.piece, "error", ...events.ends].includes(kind)) lack(`Node's event “${kind}”`);
    flow();
  });
  const next = (listener: (piece: Piece) => void) => {
    asked.push(listener);
    flow();
  };
  async function* each(): AsyncGenerator<Piece> {
    yield* pieces().splice(0);
    await Promise.resolve().then(close);
  }
  return { next, stream: Object.assign(emitter, { close, [Symbol.asyncIterator]: each }) };
}

export function stdin(input: string, lack: Lack): object {
  let pieces: Piece[] = input ? [Buffer.from(input)] : [];
  const { stream } = reader(() => pieces, { piece: "data", ends: ["end", "close"] }, lack);
  const setEncoding = (encoding?: string) => {
    pieces = pieces.map((piece) => piece.toString(encoding));
    return whole;
  };
  const members = { fd: 0, setEncoding, pause: () => whole, resume: () => whole };
  const whole: object = partial("process.stdin", Object.assign(stream, members), lack);
  return whole;
}

export function readline(input: string, lack: Lack): object {
  const createInterface = ({ output }: { output?: { write(text: string): void } }) => {
    const lines = input.split("\n").slice(0, -1);
    const { stream, next } = reader(() => lines, { piece: "line", ends: ["close"] }, lack);
    const question = (prompt: string, listener?: (line: Piece) => void) => {
      output?.write(prompt);
      return new Promise((resolve) => next(listener ?? resolve));
    };
    return partial("readline.Interface", Object.assign(stream, { question }), lack);
  };
  return partial("readline", { createInterface }, lack);
}
