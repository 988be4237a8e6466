// The static site's stand-in for the server. Each question has a worker to itself, so a long
// count holds up nothing, and work is stopped by ending its worker.
import type { Carrier, Line } from "../api";
import type { Question } from "./engine";

/** The line to end on if the time limit, in milliseconds, runs out. */
interface Fallback {
  fallback: Line;
  limit: number;
}

const idleKept = 2;
/** Most questions are answered in less, and to wait that long is cheaper than a new worker. */
const grace = 50;

const idle: Worker[] = [];
let compiled: Promise<WebAssembly.Module> | undefined;

/** Streaming would need the host to know the type of a .wasm file. */
async function compile(): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compile(await (await fetch("queens.wasm")).arrayBuffer());
  } catch (cause) {
    compiled = undefined;
    throw new Error("the solver, queens.wasm, could not be loaded: check the connection and reload", { cause });
  }
}

export const askWorker: Carrier = async (route, question, signal, onProgress) => {
  const module = await (compiled ??= compile());
  signal.throwIfAborted();
  const worker = idle.pop() ?? new Worker("engine.js", { type: "module" });
  return new Promise((resolve) => {
    let fallback: Line = {};
    let deadline: number | undefined;
    let isOver = false;
    const end = (last: Line, isFit = false) => {
      if (isOver) return;
      isOver = true;
      clearTimeout(deadline);
      if (isFit && idle.length < idleKept) idle.push(worker);
      else worker.terminate();
      resolve(last);
    };
    signal.addEventListener("abort", () => setTimeout(() => end({}), grace));
    worker.onerror = () => end({ error: "the solver has stopped: check the connection and reload" });
    worker.onmessage = ({ data }: MessageEvent<string>) => {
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
