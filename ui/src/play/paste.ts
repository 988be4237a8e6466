// Has the library read a board, pasted into its field or anywhere else in the view.
import { go, here } from "../address";
import { ask, Job } from "../api";
import type { Board } from "../board";
import { find, isInField, onPress, say } from "../dom";
import { counted, sentence } from "../words";

export class Paste {
  private readonly text = find("paste-text", HTMLTextAreaElement);
  private readonly options = find("reading-options", HTMLDetailsElement);
  private readonly status = find("reading");
  private readonly job = new Job((message) => {
    say(this.status, "bad", message);
    this.options.open ||= message.includes(" --"); // it names the option that would settle it
  });

  constructor() {
    onPress(find("read"), () => this.read());
    addEventListener("paste", (event) => {
      if (here().view !== "play" || isInField(event)) return;
      this.text.value = event.clipboardData?.getData("text") ?? "";
      this.read();
    });
  }

  reset(): void {
    this.job.cancel();
    say(this.status, "plain");
  }

  private read(): void {
    const question: Record<string, string | number> = { text: this.text.value };
    for (const { name, value } of this.options.querySelectorAll<HTMLInputElement | HTMLSelectElement>("[name]")) {
      if (value !== "") question[name] = Number.isNaN(Number(value)) ? value : Math.trunc(Number(value));
    }
    if (this.text.value.trim() === "") {
      say(this.status, "plain", "Paste or type a board above first.");
      return;
    }
    this.job.start(async (signal) => {
      const { board, notes } = await ask<{ board: Board; notes: string[] }>("read", question, signal);
      go({ board });
      say(
        this.status,
        "good",
        [`read a board of size ${board.size} with ${counted(board.queens.length, "queen")}`, ...notes]
          .map(sentence)
          .join(" "),
      );
    });
  }
}
