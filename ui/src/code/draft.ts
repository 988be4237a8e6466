// What a learner has written for one language and problem. Text of their own is never
// overwritten without a copy: not by the starter or the example, by another tab, or by
// an edit that takes away most of it.
import { recallJSON, type Store } from "../storage";
import { counted } from "../words";

export interface Version {
  text: string;
  at?: number; // when it was set aside
}

/** How much of the old text an edit has left at its two ends. */
function untouched(old: string, text: string): number {
  const most = Math.min(old.length, text.length);
  let [start, end] = [0, 0];
  while (start < most && old[start] === text[start]) start++;
  while (start + end < most && old.at(-1 - end) === text.at(-1 - end)) end++;
  return start + end;
}

/** Less than this is gone in the course of ordinary typing. */
const notableLoss = 40;

export class Draft {
  /** False once the browser has refused to keep something. */
  isSafe = true;
  private seen: string; // the text as this tab last knew it

  /** The stock texts are ours, and so need no copy. The first is what a new draft holds. */
  constructor(
    private readonly store: Store,
    readonly key: string,
    private readonly stock: string[],
  ) {
    this.seen = this.stored;
  }

  /** Returns the text, which another tab may have changed. */
  read(): string {
    return (this.seen = this.stored);
  }

  /** Takes the text after an edit. */
  write(text: string): void {
    if (text === this.seen) return;
    const { stored } = this;
    const lost = stored.length - untouched(stored, text);
    const isSweeping = lost > notableLoss && lost > stored.length / 2;
    this.put(text, stored !== this.seen || isSweeping);
  }

  /** Puts another text in place of the whole. */
  replace(text: string): void {
    this.put(text, true);
  }

  /** What has been set aside and is not in the editor, newest first. */
  get versions(): Version[] {
    const first = this.store.recall(`${this.key}.aside`); // a browser may hold one text under this key, with no date
    const all = [...this.kept, ...(first && !this.kept.some(({ text }) => text === first) ? [{ text: first }] : [])];
    return all.filter(({ text }) => text !== this.seen);
  }

  /** Each version by its number, its time, and the line that the fewest other texts have. */
  get labels(): string[] {
    const { versions } = this;
    const texts = [this.seen, ...versions.map(({ text }) => text)].map((text) => new Set(this.ownLines(text)));
    const holders = (line: string) => texts.filter((lines) => lines.has(line)).length;
    return versions.map(({ text, at }, i) => {
      const own = this.ownLines(text);
      const rarest = own.reduce((best, line) => (holders(line) < holders(best) ? line : best), own[0] ?? "");
      const time = at ? `${new Date(at).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "medium" })}, ` : "";
      return `#${versions.length - i}, ${time}${counted(own.length, "line")} of yours: ${rarest.slice(0, 40)}`;
    });
  }

  /** The lines of a text that are the learner's own. */
  private ownLines(text: string): string[] {
    const linesOf = (whole: string) => whole.split("\n").map((line) => line.trim());
    const ours = new Set(["", ...this.stock.flatMap(linesOf)]);
    return linesOf(text).filter((line) => !ours.has(line));
  }

  /** The version to offer while the editor holds next to nothing of the learner's. A stray key is no solution. */
  get missed(): Version | undefined {
    const { versions } = this;
    const own = ({ text }: Version) => this.ownLines(text).length;
    const held = own({ text: this.seen });
    const solid = versions.find((version) => own(version) > 1);
    return held === 0 ? (solid ?? versions[0]) : held === 1 ? solid : undefined;
  }

  private get stored(): string {
    return this.store.recall(this.key) ?? this.stock[0] ?? "";
  }

  private get kept(): Version[] {
    const kept = recallJSON(this.store, `${this.key}.versions`);
    return Array.isArray(kept) ? (kept as Version[]) : [];
  }

  private put(text: string, keepOld: boolean): void {
    const old = this.stored;
    if (keepOld && old !== text && old.trim() !== "" && !this.stock.includes(old)) {
      const versions = [{ text: old, at: Date.now() }, ...this.kept.filter((version) => version.text !== old)];
      this.isSafe = this.store.remember(`${this.key}.versions`, JSON.stringify(versions)) && this.isSafe;
    }
    this.seen = text;
    this.isSafe = this.store.remember(this.key, text) && this.isSafe;
  }
}
