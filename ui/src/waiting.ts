// Words such as "Counting…" are true only while work goes on. While it is held up, by a silent
// server or by a download, all of them give way to what is being waited for.
import { html } from "./dom";

let delay: string | undefined;

export function busy(doing: string): HTMLElement {
  return html("span", { "data-doing": doing }, delay ?? doing);
}

/** With no reason, work goes on. */
export function holdUp(reason: string | undefined): void {
  if (reason === delay) return;
  delay = reason;
  for (const words of document.querySelectorAll<HTMLElement>("[data-doing]")) {
    words.textContent = delay ?? words.dataset.doing ?? "";
  }
}
