// A worker that runs package page, compiled to WebAssembly. Go posts the lines of the reply itself.
import type { News, Program } from "./process";

export interface Question {
  module: WebAssembly.Module;
  route: string;
  question: string;
}

// Go's support script defines the first, and release/site/wasm the second.
declare const Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> };
declare const answer: (route: string, question: string) => void;

async function start(module: WebAssembly.Module): Promise<void> {
  await import(new URL("wasm_exec.js", import.meta.url).href);
  const go = new Go();
  go.run(await WebAssembly.instantiate(module, go.importObject))
    .then(() => reportError(new Error("the WebAssembly has ended")))
    .catch(reportError);
}

/** Pyodide takes seconds to start, so once it has been wanted one is kept ready. */
let sparePython: Worker | undefined;

/** Runs a program for the judge, and returns the way to end it. */
function startProcess(runner: string, program: Program, hear: (news: News) => void): () => void {
  const isPython = runner === "python.js";
  const spawn = () => new Worker(runner, { type: isPython ? "module" : "classic" });
  const worker = (isPython ? sparePython : undefined) ?? spawn();
  let hasSpoken = false;
  worker.onmessage = ({ data }: MessageEvent<News>) => {
    hasSpoken ||= "text" in data && data.text.includes(program.env.QUEENS_MARK ?? "");
    hear(data);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    hear({ status: 1 });
  };
  worker.postMessage(program);
  return () => {
    worker.onmessage = worker.onerror = null;
    worker.terminate();
    if (isPython) sparePython = hasSpoken ? spawn() : undefined;
  };
}
Object.assign(globalThis, { startProcess });

let started: Promise<void> | undefined;

addEventListener("message", ({ data: { module, route, question } }: MessageEvent<Question>) => {
  (started ??= start(module)).then(() => answer(route, question)).catch(reportError);
});
