// Runs the judge's Python harness under Pyodide.
import type { loadPyodide } from "pyodide";
import { onProgram, Process } from "./process";

type Options = NonNullable<Parameters<typeof loadPyodide>[0]>;

/** Pyodide's own types for its files need a package of Emscripten's. */
interface Files extends Record<"mkdir" | "chdir" | "unlink", (path: string) => void> {
  readdir(path: string): string[];
  readFile(path: string, options: { encoding: "utf8" }): string;
  writeFile(path: string, text: string): void;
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
  return loader.loadPyodide({ indexURL, createPyodideModule: runtime.default });
}

const launch = `
import os, runpy, sys
os.environ.update(env)
os._exit = leave
sys.argv = [main]
try:
    runpy.run_path(main, run_name="__main__")
    status = 0
except SystemExit as stop:
    if not isinstance(stop.code, (int, type(None))):
        print(stop.code, file=sys.stderr)
    status = stop.code if isinstance(stop.code, int) else int(stop.code is not None)
sys.__stdout__.flush()
leave(status)
`;

const loading = load();

onProgram(async ({ folder, main, files, env }) => {
  let collect: () => void = () => undefined;
  const process = new Process(env.QUEENS_MARK ?? "", () => collect());
  try {
    const python = await loading;
    const FS = python.FS as unknown as Files;
    FS.mkdir(folder);
    FS.chdir(folder);
    for (const [name, text] of Object.entries(files)) FS.writeFile(name, text);
    collect = () => {
      const paths = FS.readdir(folder).map((name) => `${folder}/${name}`);
      for (const path of paths.filter((path) => path.startsWith(env.QUEENS_ANSWERS ?? ""))) {
        process.save(path, FS.readFile(path, { encoding: "utf8" }));
        FS.unlink(path);
      }
    };
    const decoder = new TextDecoder();
    const write = (bytes: Uint8Array) => {
      process.print(decoder.decode(bytes, { stream: true }));
      return bytes.length;
    };
    python.setStdout({ write });
    python.setStderr({ write });
    python.setStdin({ stdin: () => null });
    const globals: unknown = python.toPy({ main, env, leave: (status: number) => process.exit(status) });
    python.runPython(launch, { globals: globals as never });
  } catch (error) {
    process.print(`Fatal Python error: ${String(error)}\n`);
    process.exit(1);
  }
});
