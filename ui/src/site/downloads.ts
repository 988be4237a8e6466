// The static site's large files. The page fetches each once, with no time limit and with its progress
// on show, and hands it to the workers, which fetch nothing.
import { holdUp } from "../waiting";

export type Files = Record<string, Blob>;

/** release/site lists the sizes, since a host that compresses a file does not tell its size. */
function sizeOf(name: string): number {
  const list = document.querySelector<HTMLMetaElement>("meta[name=file-sizes]")?.content;
  return Number(new URLSearchParams(list).get(name));
}

/** Files that are wanted together, and what is made of them. */
export class Download<Made> {
  private made: Promise<Made> | undefined;
  private arrived = 0;
  private readonly progress = new EventTarget();

  constructor(
    private readonly title: string,
    private readonly names: string[],
    private readonly make: (files: Files) => Made | Promise<Made>,
  ) {}

  /** The download outlasts the signal, for whoever asks next. */
  async ready(signal: AbortSignal): Promise<Made> {
    const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);
    const total = megabytes(this.names.reduce((sum, name) => sum + sizeOf(name), 0));
    const tell = () => holdUp(`Waiting for ${this.title} to arrive: ${megabytes(this.arrived)} of ${total} MB…`);
    const carryOn = () => holdUp(undefined);
    this.progress.addEventListener("progress", tell, { signal });
    signal.addEventListener("abort", carryOn);
    try {
      return await (this.made ??= this.fetchAll());
    } finally {
      this.progress.removeEventListener("progress", tell);
      signal.removeEventListener("abort", carryOn);
      if (!signal.aborted) carryOn();
    }
  }

  private async fetchAll(): Promise<Made> {
    const attempt = new AbortController();
    this.arrived = 0;
    try {
      const entries = this.names.map(async (name) => [name, await this.fetchOne(name, attempt.signal)] as const);
      return await this.make(Object.fromEntries(await Promise.all(entries)));
    } catch (cause) {
      attempt.abort();
      this.made = undefined;
      throw new Error(`${this.title} could not be loaded: check the connection, and try again`, { cause });
    }
  }

  private async fetchOne(name: string, signal: AbortSignal): Promise<Blob> {
    const response = await fetch(name, { signal });
    if (!response.ok || !response.body) throw new Error(`${name}: status ${response.status}`);
    const reader = response.body.getReader();
    const chunks: BlobPart[] = [];
    this.progress.dispatchEvent(new Event("progress"));
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      chunks.push(chunk.value);
      this.arrived += chunk.value.length;
      this.progress.dispatchEvent(new Event("progress"));
    }
    return new Blob(chunks, { type: name.endsWith(".js") ? "text/javascript" : "" });
  }
}

/**
 * Joins scripts into one for a worker. A worker is bound by the page's content security policy only
 * if it starts from a blob: from a file it would take the host's policy, and a static host has none.
 */
export function workerScript(...scripts: (Blob | undefined)[]): string {
  const parts = scripts.flatMap((script) => [script ?? "", "\n"]);
  return URL.createObjectURL(new Blob(parts, { type: "text/javascript" }));
}

/** Streaming would need the host to know the type of a .wasm file. */
export async function compile(file: Blob | undefined): Promise<WebAssembly.Module> {
  return WebAssembly.compile((await file?.arrayBuffer()) ?? new ArrayBuffer(0));
}
