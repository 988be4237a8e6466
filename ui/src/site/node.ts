// Runs the judge's JavaScript harness, with as much of Node as that needs. This is a classic
// worker, since only importScripts makes a script's top-level names global.
import { Buffer } from "buffer";
import * as util from "node-inspect-extracted";
import { type Lack, partial } from "./partial";
import { Process, type Program } from "./process";
import { consoleOf, type Print, readline, stdin } from "./streams";

declare const importScripts: (address: string) => void;

const load = importScripts.bind(globalThis);
const report = reportError.bind(globalThis);
const later = setTimeout.bind(globalThis);
const clock = performance;
const evaluate: (code: string) => unknown = eval;
const { Blob, URL } = globalThis;
/** The globals that Node documents, and that neither a browser nor this file supplies. */
const nodeGlobals = ["setImmediate", "clearImmediate"];
/** How Chromium, Firefox and Safari refuse a module that is named as Node names them. */
const failedImport = /module specifier|bare specifier|dynamically imported module|module script failed/i;

let onError: (event: ErrorEvent) => void = () => undefined;
addEventListener("error", (event) => {
  event.preventDefault();
  onError(event);
});

/** A browser tells the line of a syntax error only to a handler of uncaught errors. */
function lineOf(error: unknown): number {
  const usual = onError;
  let line = 1;
  onError = ({ lineno }) => (line = lineno);
  report(error);
  onError = usual;
  return line;
}

class Script {
  private readonly code: string;

  constructor(code: string, { filename, lineOffset }: { filename: string; lineOffset?: number }) {
    const lines = lineOffset ? code.replace("\n", " ") : code;
    this.code = `${lines}\n//# sourceURL=${filename}`;
    try {
      evaluate(`throw 0;${lines}`); // parses all of it, and runs none
    } catch (error) {
      if (error instanceof SyntaxError) throw Object.assign(error, { stack: `${filename}:${lineOf(error)}\n\n` });
    }
  }

  runInThisContext(): unknown {
    // A script that is one expression may have a value, such as a promise, which only eval returns.
    if (this.code.startsWith("(async ")) return evaluate(this.code);
    load(URL.createObjectURL(new Blob([this.code], { type: "text/javascript" })));
    return undefined;
  }
}

/** Makes Firefox word its errors as Node does, which is what the harness and the judge read. */
function speakAsNode(): void {
  const stack = Object.getOwnPropertyDescriptor(Error.prototype, "stack");
  if (!stack) return;
  Object.defineProperty(Error.prototype, "stack", {
    ...stack,
    get(this: Error) {
      return String(stack.get?.call(this)).replace(/^(?=.)/gm, "    at ");
    },
  });
}

/** Calls back once no timer is left, which is when Node would end. */
function whenIdle(callback: () => void, lack: Lack): void {
  const pending = new Set<number>();
  const [cancel, repeat] = [clearTimeout.bind(globalThis), setInterval.bind(globalThis)];
  const clear = (timer: unknown) => {
    pending.delete(Number(timer));
    cancel(Number(timer));
  };
  const counting =
    (start: typeof later) =>
    (action: (...args: unknown[]) => void, delay?: number, ...args: unknown[]) => {
      const id = start(() => {
        if (start === later) pending.delete(id);
        action(...args);
      }, delay);
      pending.add(id);
      return partial("Timeout", { valueOf: () => id }, lack);
    };
  Object.assign(globalThis, {
    setTimeout: counting(later),
    setInterval: counting(repeat),
    clearTimeout: clear,
    clearInterval: clear,
  });
  repeat(() => {
    if (pending.size === 0) callback();
  }, 20);
}

function fileSystem({ files, input }: Program, own: Process, print: Print, lack: Lack): object {
  const readFileSync = (name: string | 0, options?: string | { encoding?: string }) => {
    const text = name === 0 || name === "/dev/stdin" ? input : files[name];
    if (text === undefined) {
      lack(`the file ${name}`);
      throw new Error(`no such file: ${name}`);
    }
    return (typeof options === "object" ? options.encoding : options) ? text : Buffer.from(text);
  };
  const writeSync = (descriptor: number, data: string | Buffer) => {
    print(String(data), descriptor);
    return typeof data === "string" ? Buffer.byteLength(data) : data.length;
  };
  const members = {
    existsSync: (name: string) => name in files,
    readFileSync,
    realpathSync: (name: string) => name,
    writeFileSync: (path: string | number, text: string) =>
      typeof path === "number" ? writeSync(path, text) : own.save(path, text),
    writeSync,
  };
  return partial("fs", members, lack);
}

function processOf({ argv, env, input }: Program, own: Process, print: Print, lack: Lack): object {
  const stream = (name: string, descriptor: number) =>
    partial(name, { _handle: undefined, write: (text: unknown) => print(String(text), descriptor) }, lack);
  const hrtime = () => lack("Node's process.hrtime()");
  const members = {
    env,
    argv: ["node", ...argv],
    stdin: stdin(input, lack),
    stdout: stream("process.stdout", 1),
    stderr: stream("process.stderr", 2),
    hrtime: Object.assign(hrtime, { bigint: () => BigInt(Math.round(clock.now() * 1e6)) }),
    exit: (status = 0) => own.exit(status),
    on(kind: string, handler: (error: unknown) => void) {
      if (kind === "uncaughtException") onError = ({ error }) => handler(error);
      else lack(`Node's event “${kind}”`);
    },
  };
  return partial("process", members, lack);
}

function run(program: Program): void {
  const { argv, files, env, input } = program;
  const mark = env.QUEENS_MARK ?? "";
  const own = new Process(mark);
  let isInPackage = false; // one that loads looks for what Node has, and does without
  const lack = (what: string) => {
    if (!isInPackage) own.lack(what);
  };
  const print: Print = (text, descriptor) => {
    const overflow = ["InternalError: too much recursion", "RangeError: Maximum call stack size exceeded"] as const;
    const isHarness = text.startsWith(mark);
    if (isHarness && failedImport.test(text)) lack("Node's import()");
    own.print(isHarness ? text.replace(...overflow) : text, descriptor);
  };
  const process = processOf(program, own, print, lack);
  const modules: Partial<Record<string, object>> = {
    fs: fileSystem(program, own, print, lack),
    module: partial("module", { createRequire: () => (name: string) => require(name) }, lack),
    process,
    readline: readline(input, lack),
    "readline/promises": readline(input, lack),
    url: partial("url", { pathToFileURL: (name: string) => ({ href: `file:///${name}` }) }, lack),
    util: partial("util", { format: util.format, inspect: util.inspect }, lack),
    vm: partial("vm", { Script, runInThisContext: evaluate }, lack),
  };
  const runModule = (path: string) => {
    const module = { exports: {} };
    const body = evaluate(`(module, exports, require) => {${files[path] ?? ""}\n}`) as (...names: unknown[]) => void;
    body(module, module.exports, require);
    return module.exports;
  };
  const require = (name: string): object => {
    const path = `node_modules/${name}.js`;
    if (path in files) {
      isInPackage = true;
      modules[name] ??= runModule(path);
      isInPackage = false;
    }
    const module = modules[name.replace("node:", "")];
    if (module) return module;
    lack(`the module ${name}`);
    throw new Error(`a browser has no module ${name}`);
  };
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    report(event.reason);
  });
  for (const name of nodeGlobals) {
    const set = (value: unknown) => Object.defineProperty(globalThis, name, { value, writable: true });
    Object.defineProperty(globalThis, name, { configurable: true, get: () => lack(`Node's ${name}`), set });
  }
  speakAsNode();
  whenIdle(() => own.exit(0), lack);
  Object.assign(globalThis, { process, Buffer, console: consoleOf(print), global: globalThis, __dirname: "." });
  runModule(argv[0]);
}

addEventListener("message", ({ data }: MessageEvent<Program>) => run(data));
