// A worker that runs package page, compiled to WebAssembly. Go posts the lines of the reply itself.
import type { News, Program } from "./process";
import type { Order } from "./runners";

export interface Question {
  module: WebAssembly.Module;
  route: string;
  question: string;
}

// Go's support script defines the first, and release/site/wasm the second.
declare const Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> };
declare const answer: (route: string, question: string) => void;

async function start(module: WebAssembly.Module): Promise<void> {
  const go = new Go();
  go.run(await WebAssembly.instantiate(module, go.importObject))
    .then(() => reportError(new Error("the WebAssembly has ended")))
    .catch(reportError);
}

/** Has the page run a program for the judge, and returns the way to end it. */
function startProcess(program: Program, hear: (news: News) => void): () => void {
  const { port1: own, port2: port } = new MessageChannel();
  own.onmessage = ({ data }: MessageEvent<News>) => hear(data);
  postMessage({ program, port } satisfies Order, { transfer: [port] });
  return () => {
    own.onmessage = null;
    own.postMessage("end");
    own.close();
  };
}
Object.assign(globalThis, { startProcess });

let started: Promise<void> | undefined;

addEventListener("message", ({ data: { module, route, question } }: MessageEvent<Question>) => {
  (started ??= start(module)).then(() => answer(route, question)).catch(reportError);
});
