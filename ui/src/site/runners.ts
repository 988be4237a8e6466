// Starts the workers that run programs for the judge. The page does this on its behalf,
// since Firefox now and then hangs for good when one worker makes another.
import type { News, Program } from "./process";

/** News goes back through the port, and any message on it ends the program. */
export interface Order {
  runner: string;
  program: Program;
  port: MessagePort;
}

/** The workers that have run a program to its end and can take another, by their script. */
const resting = new Map<string, Worker>();

/** Runs a program until it exits, the judge ends it, or the signal does. */
export function run({ runner, program, port }: Order, signal: AbortSignal): void {
  const worker = resting.get(runner) ?? new Worker(runner, { type: runner === "node.js" ? "classic" : "module" });
  resting.delete(runner);
  const end = (isReusable: boolean) => {
    signal.removeEventListener("abort", kill);
    worker.onmessage = worker.onerror = port.onmessage = null;
    if (isReusable && !resting.has(runner)) resting.set(runner, worker);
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
