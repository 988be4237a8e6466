// Solutions: a gallery, a page at a time, and its download.
import type { Place } from "../address";
import { ask, ifSlow, Job } from "../api";
import { isEmpty, squaresOf } from "../board";
import { Constraints, sizeChooser } from "../controls";
import { type Child, enable, fill, find, html, onPress, say } from "../dom";
import { go, linkTo, now, type View } from "../navigation";
import { picture } from "../picture";
import { busy } from "../waiting";
import { counted, grouped } from "../words";
import { Count } from "./count";

interface Page {
  groups: number[][][];
  more: boolean;
}

const extensions: Partial<Record<string, string>> = { json: "json", jsonl: "jsonl", svg: "svg", fen: "fen" };
const symmetries: Partial<Record<number, string>> = {
  2: ": unchanged by a quarter turn",
  4: ": unchanged by a half turn",
};

/** What the address asks the gallery for. Constraints do not turn with a board, so it has classes only if it is empty. */
function selection() {
  const { board, page } = now.place;
  const classes = now.place.classes && isEmpty(board);
  const limit = classes ? 12 : 24;
  return { board, classes, limit, offset: (page - 1) * limit };
}

function thumbnail(columns: number[], caption?: string): HTMLElement {
  const { board } = now.place;
  const placed = squaresOf(columns);
  const label = `${caption ? `Solution ${caption}, columns` : "Columns"} ${columns.join(" ")}. Open in Play.`;
  return html(
    "li",
    {},
    html(
      "a",
      { href: linkTo({ view: "play", board: { ...board, queens: placed, clues: undefined } }), "aria-label": label },
      picture({ board, given: true, thumbnail: true, placed }),
      caption &&
        html(
          "span",
          { class: "caption" },
          html("b", {}, caption),
          board.size <= 10 && html("span", {}, columns.join(" ")),
        ),
    ),
  );
}

export class Solutions implements View {
  private readonly showSize = sizeChooser(find("solutions-size"));
  private readonly constraints = new Constraints(find("solutions-constraints"), " to see symmetry classes.");
  private readonly byClass = find("by-class", HTMLInputElement);
  private readonly pageField = find("page", HTMLInputElement);
  private readonly gallery = find("gallery");
  private readonly status = find("gallery-status");
  private readonly saved = find("download-status");
  private readonly count = new Count(() => this.showPager());
  private readonly listing = new Job((message) => this.showNothing("bad", message));
  private readonly downloading = new Job((message) => say(this.saved, "bad", message));
  private more = false;

  constructor() {
    find("gallery-kind").addEventListener("change", () => go({ classes: this.byClass.checked }));
    onPress(find("previous-page"), () => this.turnTo(now.place.page - 1));
    onPress(find("next-page"), () => this.turnTo(now.place.page + 1));
    this.pageField.addEventListener("change", () => this.turnTo(this.pageField.valueAsNumber));
    onPress(find("download-all"), () => this.download(true));
    onPress(find("download-page"), () => this.download(false));
  }

  show({ board }: Place): void {
    const { classes } = selection();
    this.showSize(board);
    this.constraints.show(board);
    this.byClass.disabled = !isEmpty(board);
    find(classes ? "by-class" : "by-solution", HTMLInputElement).checked = true;
    this.downloading.cancel();
    say(this.saved, "plain");
    this.count.show(board);
    this.showPager();
    this.list();
  }

  hide(): void {
    this.listing.cancel();
    this.downloading.cancel();
    this.count.hide();
  }

  private get lastPage(): number | undefined {
    const { classes, limit } = selection();
    const total = classes ? this.count.totals?.classes : this.count.totals?.all;
    return total === undefined ? undefined : Math.max(Math.ceil(Number(total) / limit), 1);
  }

  private turnTo(page: number): void {
    go({ page: Math.min(Math.max(Math.floor(page) || 1, 1), this.lastPage ?? Infinity, 1e9) });
  }

  private showPager(): void {
    const { page } = now.place;
    this.pageField.value = String(page);
    find("page-count").textContent = this.lastPage ? `of ${grouped(this.lastPage)}` : "";
    enable(find("previous-page"), page > 1);
    enable(find("next-page"), this.more);
  }

  private showNothing(tone: "plain" | "bad", message: Child): void {
    fill(this.gallery);
    say(this.status, tone, message);
    this.more = false;
    this.showPager();
  }

  private list(): void {
    const wanted = selection();
    const { classes, offset } = wanted;
    this.listing.start(async (signal) => {
      const { groups, more } = await ifSlow(ask<Page>("gallery", wanted, signal), signal, () =>
        this.showNothing("plain", busy("Searching…")),
      );
      if (groups.length === 0) {
        this.showNothing("plain", offset > 0 ? "The solutions end before this page." : "This board has no solution.");
        return;
      }
      const number = (i: number) => grouped(offset + i + 1);
      const section = (members: number[][], i: number) =>
        html(
          "div",
          { class: "class" },
          html(
            "h2",
            {},
            `Class ${number(i)} `,
            html("small", {}, counted(members.length, "board"), symmetries[members.length]),
          ),
          html("ul", {}, ...members.map((columns) => thumbnail(columns))),
        );
      if (classes) fill(this.gallery, ...groups.map(section));
      else fill(this.gallery, html("ul", {}, ...groups.flat().map((columns, i) => thumbnail(columns, number(i)))));
      const order = classes
        ? "A class is one solution with its turns and mirror images."
        : "They are in the order in which the search finds them.";
      say(
        this.status,
        "plain",
        `${classes ? "Classes" : "Solutions"} ${number(0)} to ${number(groups.length - 1)}. ${order}`,
      );
      this.more = more;
      this.showPager();
    });
  }

  private download(all: boolean): void {
    const wanted = {
      ...selection(),
      ...(all ? { offset: 0, limit: 0 } : {}),
      format: find("format", HTMLSelectElement).value,
    };
    const name = ["queens", wanted.board.size, wanted.classes && "unique", !all && `page-${now.place.page}`]
      .filter(Boolean)
      .join("-");
    const file = `${name}.${extensions[wanted.format] ?? "txt"}`;
    say(this.saved, "plain", busy("Preparing the file…"));
    this.downloading.start(async (signal) => {
      const text = await ask<string>("download", wanted, signal);
      const address = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
      html("a", { href: address, download: file }).click();
      setTimeout(() => URL.revokeObjectURL(address), 60_000);
      say(this.saved, "good", `Downloaded ${file}${wanted.classes ? ", with the first board of each class" : ""}.`);
    });
  }
}
