// Has the library read a board, pasted into its field or anywhere else in the view.
import { placeIn, viewNames } from "../address";
import { withControls } from "../advice";
import { ask, Job } from "../api";
import type { Board } from "../board";
import { find, html, isInField, onPress, say } from "../dom";
import { go, now } from "../navigation";
import { counted, sentence } from "../words";

/** The part after # of one of the page's own addresses. */
const ownAddress = new RegExp(`^\\s*\\S*(#(?:${viewNames.join("|")})\\?\\S+)\\s*$`);

interface Reading {
  board: Board;
  notes: string[];
}

function readAddress(text: string): Reading | undefined {
  const address = ownAddress.exec(text)?.[1];
  const place = address === undefined ? undefined : placeIn(address);
  return place && { board: place.board, notes: [] };
}

export class Paste {
  private readonly text = find("paste-text", HTMLTextAreaElement);
  private readonly options = find("reading-options", HTMLDetailsElement);
  private readonly status = find("reading");
  private readonly fields = [...this.options.querySelectorAll<HTMLInputElement | HTMLSelectElement>("[name]")];
  private readonly job = new Job((message) => {
    const worded = this.inOwnWords(message);
    say(this.status, "bad", worded);
    this.options.open ||= worded !== message; // it names the option that would settle it
  });
  private settled: string | undefined; // the text that the options have been used on

  constructor() {
    // An option holds for one text, and only while it can be seen.
    this.options.addEventListener("toggle", () => {
      if (!this.options.open) this.clearOptions();
    });
    this.text.addEventListener("input", () => this.onNewText());
    onPress(find("read"), () => this.read());
    addEventListener("paste", (event) => {
      if (now.place.view !== "play" || isInField(event, "text")) return;
      this.text.value = event.clipboardData?.getData("text") ?? "";
      this.onNewText();
      this.read();
    });
  }

  reset(): void {
    this.job.cancel();
    say(this.status, "plain");
  }

  private onNewText(): void {
    if (this.settled !== undefined && this.settled !== this.text.value) this.clearOptions();
  }

  private clearOptions(): void {
    for (const field of this.fields) field.value = "";
    this.settled = undefined;
  }

  /** The reader names the command's flags, which here are labelled fields. */
  private inOwnWords(message: string): string {
    return withControls(message, (name) => {
      const label = this.fields.find((field) => field.name === name)?.previousSibling?.textContent;
      return label ? { label } : undefined;
    });
  }

  private read(): void {
    const question: Record<string, string | number> = { text: this.text.value, onScreen: now.place.board.size };
    for (const { name, type, value } of this.options.open ? this.fields : []) {
      const isText = type === "text" || Number.isNaN(Number(value));
      // The reader's advice quotes a label for the shell.
      if (value !== "") question[name] = isText ? value.replaceAll('"', "") : Math.trunc(Number(value));
    }
    if (this.text.value.trim() === "") {
      say(this.status, "plain", "Paste or type a board above first.");
      return;
    }
    this.job.start(async (signal) => {
      const { board, notes } = readAddress(this.text.value) ?? (await ask<Reading>("read", question, signal));
      go({ board });
      if (this.fields.some(({ value }) => value !== "")) this.settled = this.text.value;
      const host = find("play-board");
      const link = onPress(html("button", { class: "link" }, "See the board"), () => scrollTo(0, 0));
      // That it was read says nothing of whether it is right.
      say(
        this.status,
        "plain",
        [`read a board of size ${board.size} with ${counted(board.queens.length, "queen")}`, ...notes]
          .map((note) => sentence(this.inOwnWords(note)))
          .join(" "),
        ...(host.getBoundingClientRect().top < 0 ? [" ", link] : []),
      );
    });
  }
}
