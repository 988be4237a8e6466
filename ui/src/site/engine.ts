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

/** The workers that have run a program to its end and can take another, by their script. */
const resting = new Map<string, Worker>();

/** Runs a program for the judge, and returns the way to end it. */
function startProcess(runner: string, program: Program, hear: (news: News) => void): () => void {
  const worker = resting.get(runner) ?? new Worker(runner, { type: runner === "node.js" ? "classic" : "module" });
  resting.delete(runner);
  worker.onmessage = ({ data }: MessageEvent<News>) => {
    if (data.kind === "exit" && data.isReusable) resting.set(runner, worker);
    hear(data);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    hear({ kind: "exit", status: 1, isReusable: false });
  };
  worker.postMessage(program);
  return () => {
    worker.onmessage = worker.onerror = null;
    if (resting.get(runner) !== worker) worker.terminate();
  };
}
Object.assign(globalThis, { startProcess });

let started: Promise<void> | undefined;

addEventListener("message", ({ data: { module, route, question } }: MessageEvent<Question>) => {
  (started ??= start(module)).then(() => answer(route, question)).catch(reportError);
});
