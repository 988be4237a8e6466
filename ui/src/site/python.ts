// Runs the judge's Python harness under Pyodide. That takes seconds to start, and a whole program
// is run for each case, so one interpreter serves many programs. All its state is in its memory and
// its files: before each program the memory is put back from a copy, and if a file outside the
// program's folder has changed, the worker is used no more.
import type { loadPyodide } from "pyodide";
import launcher from "./launch.py";
import { Process, type Program } from "./process";
import type { PythonParts } from "./runners";

type Options = NonNullable<Parameters<typeof loadPyodide>[0]>;
type Launch = (program: string, leave: (status: number) => void, lack: (what: string) => void) => number;

/** Pyodide's own types for these need a package of Emscripten's. */
interface Emscripten {
  HEAPU8: Uint8Array;
  FS: {
    readdir(path: string): string[];
    readFile(path: string, options: { encoding: "utf8" }): string;
    unlink(path: string): void;
    lstat(path: string): { mode: number; size: number; mtime: Date };
    isDir(mode: number): boolean;
  };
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

async function load({ files, module }: PythonParts) {
  const importPart = (name: string) => import(URL.createObjectURL(files[`pyodide/${name}`] ?? new Blob()));
  const loader = (await importPart("pyodide.js")) as { loadPyodide: typeof loadPyodide };
  const runtime = (await importPart("pyodide.asm.js")) as { default: Options["createPyodideModule"] };
  // The page has fetched and compiled all that Pyodide will ask for.
  const fetch = (address: URL | string) => Promise.resolve(new Response(files[new URL(address).pathname.slice(1)]));
  Object.assign(globalThis, { fetch });
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports),
  });
  const python = await loader.loadPyodide({ indexURL: `${origin}/pyodide/`, createPyodideModule: runtime.default });
  python.setStdout(writer(1));
  python.setStderr(writer(2));
  const launch = python.runPython(`${launcher}\nlaunch`) as Launch;
  const { _module: machine } = python as unknown as { _module: Emscripten };
  return { launch, machine, memory: machine.HEAPU8.slice() };
}

/** Describes every file under a folder, but for some folders. */
function listing(files: Emscripten["FS"], folder: string, passedOver: string[]): string[] {
  const names = files.readdir(folder || "/").filter((name) => name !== "." && name !== "..");
  return names
    .map((name) => `${folder}/${name}`)
    .filter((path) => !passedOver.includes(path))
    .flatMap((path) => {
      const { mode, size, mtime } = files.lstat(path);
      return files.isDir(mode) ? [path, ...listing(files, path, passedOver)] : `${path} ${size} ${mtime.getTime()}`;
    });
}

function run({ launch, machine, memory }: Awaited<ReturnType<typeof load>>, program: Program): void {
  const { folder, env } = program;
  const files = machine.FS;
  const otherFiles = () => listing(files, "", [folder, "/dev", "/proc"]).join("\n");
  const before = otherFiles();
  const process = new Process(env.QUEENS_MARK ?? "", () => {
    const paths = files.readdir(folder).map((name) => `${folder}/${name}`);
    for (const path of paths.filter((path) => path.startsWith(env.QUEENS_ANSWERS ?? ""))) {
      process.save(path, files.readFile(path, { encoding: "utf8" }));
      files.unlink(path);
    }
  });
  running = process;
  machine.HEAPU8.set(memory);
  try {
    const status = launch(
      JSON.stringify(program),
      (status) => process.leave(status),
      (what) => process.lack(what),
    );
    // What failed for want of the system may have left a callback waiting, as asyncio does.
    process.exit(status, !process.hasLacked && otherFiles() === before);
  } catch (error) {
    if (/call stack|too much recursion/.test(String(error))) process.lack("a deeper stack");
    process.print(`Fatal Python error: ${String(error)}\n`, 2);
    process.exit(1);
  }
}

let loading: ReturnType<typeof load> | undefined;

addEventListener("message", ({ data }: MessageEvent<PythonParts | Program>) => {
  if ("module" in data) loading = load(data);
  else loading?.then((python) => run(python, data)).catch(reportError);
});
