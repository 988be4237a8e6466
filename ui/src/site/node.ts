// Runs the judge's JavaScript harness, with as much of Node as that needs. This is a classic
// worker, since only importScripts makes a script's top-level names global.
import { onProgram, Process } from "./process";
import { format, readline, stdin } from "./streams";

declare const importScripts: (address: string) => void;

const load = importScripts.bind(globalThis);
const report = reportError.bind(globalThis);
const later = setTimeout.bind(globalThis);
const clock = performance;
const evaluate: (code: string) => unknown = eval;
const { Blob, URL } = globalThis;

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
function whenIdle(callback: () => void): void {
  const pending = new Set<number>();
  const [cancel, repeat] = [clearTimeout.bind(globalThis), setInterval.bind(globalThis)];
  const clear = (id: number) => {
    pending.delete(id);
    cancel(id);
  };
  const counting =
    (start: typeof later) =>
    (action: (...args: unknown[]) => void, delay?: number, ...args: unknown[]) => {
      const id = start(() => {
        if (start === later) pending.delete(id);
        action(...args);
      }, delay);
      pending.add(id);
      return id;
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

onProgram(({ argv, files, env, input }) => {
  const mark = env.QUEENS_MARK ?? "";
  const own = new Process(mark);
  const print = (text: string, descriptor: number) => {
    const overflow = ["InternalError: too much recursion", "RangeError: Maximum call stack size exceeded"] as const;
    own.print(text.startsWith(mark) ? text.replace(...overflow) : text, descriptor);
  };
  const process = {
    env,
    argv: ["node", ...argv],
    stdin: stdin(input),
    stdout: { write: (text: string) => print(text, 1) },
    stderr: {},
    hrtime: { bigint: () => BigInt(Math.round(clock.now() * 1e6)) },
    exit: (status = 0) => own.exit(status),
    on(kind: string, handler: (error: unknown) => void) {
      if (kind === "uncaughtException") onError = ({ error }) => handler(error);
    },
  };
  const modules: Partial<Record<string, object>> = {
    fs: {
      existsSync: (name: string) => name in files,
      readFileSync: (name: string | 0) => (name === 0 || name === "/dev/stdin" ? input : (files[name] ?? "")),
      realpathSync: (name: string) => name,
      writeFileSync: (path: string, text: string) => own.save(path, text),
      writeSync(descriptor: number, text: string) {
        print(text, descriptor);
        return text.length;
      },
    },
    module: { createRequire: () => (name: string) => require(name) },
    process,
    readline: readline(input),
    "readline/promises": readline(input),
    url: { pathToFileURL: (name: string) => ({ href: `file:///${name}` }) },
    vm: { Script, runInThisContext: evaluate },
  };
  const runModule = (path: string) => {
    const module = { exports: {} };
    const run = evaluate(`(module, exports, require) => {${files[path] ?? ""}\n}`) as (...names: unknown[]) => void;
    run(module, module.exports, require);
    return module.exports;
  };
  const require = (name: string): object => {
    const path = `node_modules/${name}.js`;
    const module = path in files ? runModule(path) : modules[name.replace("node:", "")];
    if (!module) throw new Error(`a browser has no module ${name}: queens serve runs Node itself`);
    return module;
  };
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    report(event.reason);
  });
  for (const method of ["log", "info", "debug", "warn", "error", "table", "dir"] as const) {
    console[method] = (...values: unknown[]) =>
      print(`${format(values)}\n`, method === "warn" || method === "error" ? 2 : 1);
  }
  speakAsNode();
  whenIdle(() => own.exit(0));
  Object.assign(globalThis, { process, global: globalThis, Buffer: { from: String }, __dirname: "." });
  runModule(argv[0]);
});
