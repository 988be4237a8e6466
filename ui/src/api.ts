// Questions to the server. A reply is JSON objects, one a line: progress, then the answer.
import { recall, remember } from "./storage";
import { sentence } from "./words";

/** Moves the token from the address into storage, and reports whether there is one. */
export function adoptToken(): boolean {
  const token = new URLSearchParams(location.search).get("token");
  if (token !== null) {
    if (/^\w+$/.test(token)) remember("token", token);
    history.replaceState(null, "", location.pathname + location.hash);
  }
  return recall("token") !== undefined;
}

/** The event on window that says that the server wants another token. */
export const lockedOut = "lockedout";

const unreachable = "the server does not answer: is queens serve still running?";

async function* replyLines(body: ReadableStream<BufferSource>): AsyncGenerator<string> {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = chunk.value.split("\n");
    for (const line of lines.slice(0, -1)) {
      yield rest + line;
      rest = "";
    }
    rest += lines.at(-1) ?? "";
  }
}

/** Returns the answer to a question. The type of progress is for the caller to declare. */
export async function ask<Answer>(
  route: string,
  question: object,
  signal: AbortSignal,
  onProgress?: (progress: never) => void,
): Promise<Answer> {
  let last: { progress?: unknown; answer?: Answer; error?: string } = {};
  try {
    const response = await fetch(`/api/${route}`, {
      method: "POST",
      headers: { Authorization: `Bearer ${recall("token") ?? ""}`, "Content-Type": "application/json" },
      body: JSON.stringify(question),
      signal,
    });
    if (response.status === 401) dispatchEvent(new Event(lockedOut));
    if (response.body) {
      for await (const line of replyLines(response.body)) {
        signal.throwIfAborted();
        last = JSON.parse(line) as typeof last;
        if ("progress" in last) onProgress?.(last.progress as never);
      }
    }
  } catch (cause) {
    throw new Error(unreachable, { cause });
  }
  signal.throwIfAborted();
  if (last.answer === undefined) throw new Error(last.error ?? unreachable);
  return last.answer;
}

/** One piece of work at a time: starting another cancels the last, on the server too. */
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
