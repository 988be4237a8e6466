// The way to queens serve. While the server is silent or wants another token, the page says so
// in one place, and questions wait for it to come back.
import type { Carrier, Line } from "./carrier";
import { lasting, onOtherTab, thisTab } from "./storage";

export type Connection = "open" | "silent" | "locked";

const pingInterval = 2000;
const pingPatience = 3000;

let connection: Connection = "open";
const changes = new EventTarget();
/** A token from this tab's address. Other tabs get it only once the server has taken it. */
let offered: string | undefined;

/** This must not wait for a reply: a link that is followed while the query changes loads the page anew. */
function takeToken(): void {
  const query = location.search || (thisTab.recall("unanswered-query") ?? "");
  offered = /[?&]token=(\w+)/.exec(query)?.[1];
  thisTab.remember("unanswered-query", query);
  history.replaceState(history.state, "", location.pathname + location.hash);
}

function become(next: Connection): void {
  if (connection === next) return;
  connection = next;
  changes.dispatchEvent(new Event("change"));
}

async function post(route: string, body: string, signal: AbortSignal): Promise<Response | undefined> {
  const token = offered ?? lasting.recall("token");
  const headers = { Authorization: `Bearer ${token ?? ""}`, "Content-Type": "application/json" };
  const response = token ? await fetch(`api/${route}`, { method: "POST", headers, body, signal }) : undefined;
  const isRefused = !response || response.status === 401;
  thisTab.remember("unanswered-query", "");
  if (offered && !isRefused) {
    lasting.remember("token", offered);
    offered = undefined;
  }
  if (token === (offered ?? lasting.recall("token"))) become(isRefused ? "locked" : "open");
  return isRefused ? undefined : response;
}

async function ping(): Promise<void> {
  await post("ping", "", AbortSignal.timeout(pingPatience)).catch(() => become("silent"));
}

/** Calls back whenever the connection changes. */
export function watchServer(callback: (connection: Connection) => void): void {
  takeToken();
  changes.addEventListener("change", () => callback(connection));
  onOtherTab((key) => {
    if (key !== "token") return;
    offered = undefined;
    void ping();
  });
  const beat = async () => {
    if (!document.hidden && connection !== "locked") await ping();
    setTimeout(() => void beat(), pingInterval);
  };
  void beat();
}

async function reopened(signal: AbortSignal): Promise<void> {
  while (connection !== "open") {
    await new Promise((resolve) => changes.addEventListener("change", resolve, { once: true }));
  }
  signal.throwIfAborted();
}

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

export const askServer: Carrier = async (route, question, signal, onProgress) => {
  for (;;) {
    try {
      const body = (await post(route, question, signal))?.body;
      for await (const text of body ? replyLines(body) : []) {
        const line = JSON.parse(text) as Line;
        if (!("progress" in line)) return line;
        onProgress(line.progress);
      }
    } catch {
      signal.throwIfAborted();
      await ping();
    }
    if (connection === "open") return { error: "the server broke off its answer: try again" };
    // A program runs when its author asks, and never again by itself.
    if (route === "run") return { error: "there is no verdict: run it again once the server is back" };
    await reopened(signal);
  }
};
