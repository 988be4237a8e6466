// The views' questions, which go to queens serve or, on the static site, to WebAssembly.
import { withoutCommands } from "./advice";
import { askServer } from "./server";
import { askWorker } from "./site/workers";
import { sentence } from "./words";

export const isStaticSite = document.documentElement.dataset.host === "site";
/** Only whoever started queens serve is known to have the command. A class on a network does not. */
export const hasCommand = !isStaticSite && /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

/** Returns the answer to a question. The type of progress is for the caller to declare. */
export async function ask<Answer>(
  route: string,
  question: object,
  signal: AbortSignal,
  onProgress?: (progress: never) => void,
): Promise<Answer> {
  const carrier = isStaticSite ? askWorker : askServer;
  const { answer, error = "" } = await carrier(route, JSON.stringify(question), signal, (progress) => {
    if (!signal.aborted) onProgress?.(progress as never);
  });
  signal.throwIfAborted();
  if (answer === undefined) throw new Error(hasCommand ? error.trim() : withoutCommands(error.trim()));
  return answer as Answer;
}

/** Calls back if work is slow enough for anyone to read a word about waiting. */
export function ifSlow<T>(work: Promise<T>, signal: AbortSignal, callback: () => void): Promise<T> {
  const timer = setTimeout(() => {
    if (!signal.aborted) callback();
  }, 200);
  return work.finally(() => clearTimeout(timer));
}

/** One piece of work at a time: starting another cancels the last, wherever it runs. */
export class Job {
  private controller: AbortController | undefined;

  constructor(private readonly onFailure: (message: string) => void) {}

  get running(): boolean {
    return this.controller !== undefined;
  }

  start(work: (signal: AbortSignal) => Promise<void>): void {
    this.cancel();
    const controller = (this.controller = new AbortController());
    const finish = () => {
      if (this.controller === controller) this.controller = undefined;
    };
    work(controller.signal).then(finish, (error: unknown) => {
      finish();
      if (!controller.signal.aborted) this.onFailure(sentence(error instanceof Error ? error.message : String(error)));
    });
  }

  cancel(): void {
    this.controller?.abort();
    this.controller = undefined;
  }
}
