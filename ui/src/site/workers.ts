// The static site's stand-in for the server. Each question has a worker to itself, so a long
// count holds up nothing, and work is stopped by ending its worker.
import type { Carrier, Line } from "../carrier";
import { compile, Download, workerScript } from "./downloads";
import type { Question } from "./engine";
import { type Order, runners } from "./runners";

/** The line to end on if the time limit, in milliseconds, runs out. */
interface Fallback {
  fallback: Line;
  limit: number;
}

const idleKept = 2;
/** Most questions are answered in less, and to wait that long is cheaper than a new worker. */
const grace = 50;

/** One WebAssembly file, and the workers that have it running and are free. */
function engine(title: string, file: string) {
  return new Download(title, [file, "wasm_exec.js", "engine.js"], async (files) => ({
    module: await compile(files[file]),
    script: workerScript(files["wasm_exec.js"], files["engine.js"]),
    idle: [] as Worker[],
  }));
}

const [boards, judge] = [engine("the solver", "boards.wasm"), engine("the judge", "judge.wasm")];

export const askWorker: Carrier = async (route, question, signal, onProgress) => {
  const { module, script, idle } = await (route === "languages" || route === "run" ? judge : boards).ready(signal);
  signal.throwIfAborted();
  const { language = "" } = JSON.parse(question) as { language?: string };
  const runner = await runners[language]?.ready(signal);
  signal.throwIfAborted();
  const worker = idle.pop() ?? new Worker(script, { type: "module" });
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
    worker.onerror = () => end({ error: "the solver has stopped: reload the page" });
    worker.onmessage = ({ data }: MessageEvent<string | Order>) => {
      if (typeof data !== "string") {
        if (!over.signal.aborted) runner?.run(data, over.signal);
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
