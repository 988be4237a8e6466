// The static site's stand-in for the server. Each question has a worker to itself, so a long
// count holds up nothing, and work is stopped by ending its worker.
import type { Carrier, Line } from "../carrier";
import type { Question } from "./engine";
import { type Order, run } from "./runners";

/** The line to end on if the time limit, in milliseconds, runs out. */
interface Fallback {
  fallback: Line;
  limit: number;
}

const idleKept = 2;
/** Most questions are answered in less, and to wait that long is cheaper than a new worker. */
const grace = 50;

/** One WebAssembly file, and the workers that have it running and are free. */
class Engine {
  readonly idle: Worker[] = [];
  private compiled: Promise<WebAssembly.Module> | undefined;

  constructor(private readonly file: string) {}

  /** Streaming would need the host to know the type of a .wasm file. */
  get module(): Promise<WebAssembly.Module> {
    return (this.compiled ??= fetch(this.file)
      .then(async (response) => WebAssembly.compile(await response.arrayBuffer()))
      .catch((cause: unknown) => {
        this.compiled = undefined;
        throw new Error(`${this.file} could not be loaded: check the connection and reload`, { cause });
      }));
  }
}

const [boards, judge] = [new Engine("boards.wasm"), new Engine("judge.wasm")];

export const askWorker: Carrier = async (route, question, signal, onProgress) => {
  const engine = route === "languages" || route === "run" ? judge : boards;
  const { idle } = engine;
  const module = await engine.module;
  signal.throwIfAborted();
  const worker = idle.pop() ?? new Worker("engine.js", { type: "module" });
  return new Promise((resolve) => {
    let fallback: Line = {};
    let deadline: number | undefined;
    const over = new AbortController();
    const end = (last: Line, isFit = false) => {
      if (over.signal.aborted) return;
      over.abort();
      clearTimeout(deadline);
      if (isFit && idle.length < idleKept) idle.push(worker);
      else worker.terminate();
      resolve(last);
    };
    signal.addEventListener("abort", () => setTimeout(() => end({}), grace));
    worker.onerror = () => end({ error: "the solver has stopped: check the connection and reload" });
    worker.onmessage = ({ data }: MessageEvent<string | Order>) => {
      if (typeof data !== "string") {
        if (!over.signal.aborted) run(data, over.signal);
        return;
      }
      const line = JSON.parse(data) as Line | Fallback;
      if ("fallback" in line) {
        fallback = line.fallback;
        deadline ??= setTimeout(() => end(fallback), line.limit);
      } else if ("progress" in line) onProgress(line.progress);
      else end(line, true);
    };
    worker.postMessage({ module, route, question } satisfies Question);
  });
};
