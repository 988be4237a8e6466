// Starts the workers that run programs for the judge. The page does this on its behalf,
// since Firefox now and then hangs for good when one worker makes another.
import { compile, Download, type Files, workerScript } from "./downloads";
import type { News, Program } from "./process";

/** News goes back through the port, and any message on it ends the program. */
export interface Order {
  program: Program;
  port: MessagePort;
}

/** What Python's worker is given before its first program. */
export interface PythonParts {
  files: Files;
  module: WebAssembly.Module;
}

/** Runs the programs of one language. */
export class Runner {
  /** A worker that has run a program to its end, and is as good as new. */
  private resting: Worker | undefined;

  constructor(private readonly newWorker: () => Worker) {}

  /** Runs a program until it exits, the judge ends it, or the signal does. */
  run({ program, port }: Order, signal: AbortSignal): void {
    const worker = this.resting ?? this.newWorker();
    this.resting = undefined;
    const end = (isReusable: boolean) => {
      signal.removeEventListener("abort", kill);
      worker.onmessage = worker.onerror = port.onmessage = null;
      if (isReusable && !this.resting) this.resting = worker;
      else worker.terminate();
    };
    const kill = () => end(false);
    const tell = (news: News) => {
      port.postMessage(news);
      if (news.kind === "exit") end(news.isReusable);
    };
    signal.addEventListener("abort", kill);
    port.onmessage = kill;
    worker.onmessage = ({ data }: MessageEvent<News>) => tell(data);
    worker.onerror = (event) => {
      event.preventDefault();
      tell({ kind: "exit", status: 1, isReusable: false });
    };
    worker.postMessage(program);
  }
}

const pyodide = ["pyodide.js", "pyodide.asm.js", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"];

export const runners: Partial<Record<string, Download<Runner>>> = {
  python: new Download("Python", ["python.js", ...pyodide.map((name) => `pyodide/${name}`)], async (files) => {
    const script = workerScript(files["python.js"]);
    const parts: PythonParts = { files, module: await compile(files["pyodide/pyodide.asm.wasm"]) };
    return new Runner(() => {
      const worker = new Worker(script, { type: "module" });
      worker.postMessage(parts);
      return worker;
    });
  }),
  javascript: new Download("JavaScript", ["node.js"], (files) => {
    const script = workerScript(files["node.js"]);
    return new Runner(() => new Worker(script));
  }),
};
