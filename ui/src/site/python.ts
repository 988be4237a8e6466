// Runs the judge's Python harness under Pyodide. That takes seconds to start, and a whole
// program is run for each case, so one interpreter serves until a program has to be stopped.
import type { loadPyodide } from "pyodide";
import launcher from "./launch.py";
import { onProgram, Process } from "./process";

type Options = NonNullable<Parameters<typeof loadPyodide>[0]>;

/** Pyodide's own types for its files need a package of Emscripten's. */
interface Files {
  readdir(path: string): string[];
  readFile(path: string, options: { encoding: "utf8" }): string;
  unlink(path: string): void;
}

let running: Process | undefined;

function writer(descriptor: number) {
  const decoder = new TextDecoder();
  return {
    write(bytes: Uint8Array) {
      running?.print(decoder.decode(bytes, { stream: true }), descriptor);
      return bytes.length;
    },
  };
}

// release/site gives Pyodide's modules the ending .js, since many hosts know no type for .mjs.
async function load() {
  const indexURL = new URL("pyodide/", import.meta.url).href;
  const [loader, runtime] = (await Promise.all([
    import(`${indexURL}pyodide.js`),
    import(`${indexURL}pyodide.asm.js`),
  ])) as [{ loadPyodide: typeof loadPyodide }, { default: Options["createPyodideModule"] }];
  // Nor do they all know the type that streaming needs.
  WebAssembly.instantiateStreaming = async (response, imports) =>
    WebAssembly.instantiate(await (await response).arrayBuffer(), imports);
  const python = await loader.loadPyodide({ indexURL, createPyodideModule: runtime.default });
  python.setStdout(writer(1));
  python.setStderr(writer(2));
  const launch = python.runPython(`${launcher}\nlaunch`) as (
    program: string,
    leave: (status: number) => void,
  ) => number;
  return { python, launch };
}

const loading = load();

onProgram(async (program) => {
  const { python, launch } = await loading.catch((error: unknown) => {
    reportError(error);
    throw error;
  });
  const { folder, env } = program;
  const files = python.FS as unknown as Files;
  const process = new Process(env.QUEENS_MARK ?? "", () => {
    const paths = files.readdir(folder).map((name) => `${folder}/${name}`);
    for (const path of paths.filter((path) => path.startsWith(env.QUEENS_ANSWERS ?? ""))) {
      process.save(path, files.readFile(path, { encoding: "utf8" }));
      files.unlink(path);
    }
  });
  running = process;
  try {
    process.exit(
      launch(JSON.stringify(program), (status) => process.leave(status)),
      true,
    );
  } catch (error) {
    process.print(`Fatal Python error: ${String(error)}\n`, 2);
    process.exit(1);
  }
});
