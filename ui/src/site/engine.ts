// A worker that runs package page, compiled to WebAssembly. Go posts the lines of the reply itself.

export interface Question {
  module: WebAssembly.Module;
  route: string;
  question: string;
}

// Go's support script defines the first, and release/site/engine the second.
declare const Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> };
declare const answer: (route: string, question: string) => void;

async function start(module: WebAssembly.Module): Promise<void> {
  await import(new URL("wasm_exec.js", import.meta.url).href);
  const go = new Go();
  go.run(await WebAssembly.instantiate(module, go.importObject))
    .then(() => reportError(new Error("the WebAssembly has ended")))
    .catch(reportError);
}

let started: Promise<void> | undefined;

addEventListener("message", ({ data: { module, route, question } }: MessageEvent<Question>) => {
  (started ??= start(module)).then(() => answer(route, question)).catch(reportError);
});
