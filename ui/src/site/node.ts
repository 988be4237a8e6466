// Runs the judge's JavaScript harness, with as much of Node as that needs. This is a classic
// worker, since only importScripts makes a script's top-level names global.
import { onProgram, Process } from "./process";

declare const importScripts: (address: string) => void;

const load = importScripts.bind(globalThis);
const report = reportError.bind(globalThis);
const later = setTimeout.bind(globalThis);
const clock = performance;
const evaluate: (code: string) => unknown = eval;
const { Blob, URL, JSON } = globalThis;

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

function shown(value: unknown): string {
  const listing = (_: string, item: unknown) =>
    item instanceof Set || item instanceof Map ? [...item] : typeof item === "bigint" ? String(item) : item;
  try {
    return typeof value === "object" && !(value instanceof Error) ? JSON.stringify(value, listing) : String(value);
  } catch {
    return "[Circular]";
  }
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

onProgram(({ main, files, env }) => {
  const mark = env.QUEENS_MARK ?? "";
  const own = new Process(mark);
  const print = (text: string) =>
    own.print(
      text.startsWith(mark)
        ? text.replace("InternalError: too much recursion", "RangeError: Maximum call stack size exceeded")
        : text,
    );
  const modules: Partial<Record<string, object>> = {
    fs: {
      readFileSync: (name: string) => files[name] ?? "",
      realpathSync: (name: string) => name,
      writeFileSync: (name: string, text: string) => own.save(name, text),
      writeSync(_: number, text: string) {
        print(text);
        return text.length;
      },
    },
    vm: { Script, runInThisContext: evaluate },
    url: { pathToFileURL: (name: string) => ({ href: `file:///${name}` }) },
  };
  const require = (name: string) => {
    const module = modules[name.replace("node:", "")];
    if (!module) throw new Error(`a browser has no module ${name}: queens serve runs Node itself`);
    return module;
  };
  const process = {
    env,
    argv: ["node", main],
    stdout: {},
    stderr: {},
    hrtime: { bigint: () => BigInt(Math.round(clock.now() * 1e6)) },
    exit: (status = 0) => own.exit(status),
    on(kind: string, handler: (error: unknown) => void) {
      if (kind === "uncaughtException") onError = ({ error }) => handler(error);
    },
  };
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    report(event.reason);
  });
  for (const method of ["log", "info", "debug", "warn", "error", "table", "dir"] as const) {
    console[method] = (...values: unknown[]) => print(`${values.map(shown).join(" ")}\n`);
  }
  speakAsNode();
  whenIdle(() => own.exit(0));
  Object.assign(globalThis, { process, require, global: globalThis, Buffer: { from: String }, __dirname: "." });
  evaluate(`(require => {${files[main] ?? ""}\n})(require)`);
});
