// Why a position is a dead end: a sentence, and under it the cases, each of which the board can show.
import type { Line, Square } from "../board";
import { fill, html, onPress } from "../dom";
import type { Scene } from "../picture";
import { sentence } from "../words";

export interface Reason {
  message: string;
  queens?: Square[];
  need?: Line[];
  hold?: Line[];
  cases?: Reason[];
}

type Marks = Pick<Scene, "supposed" | "need" | "hold" | "framed">;

function marksOf({ need, hold, cases }: Reason, supposed: Square[]): Marks {
  return { supposed, need, hold, framed: cases?.flatMap(({ queens }) => queens?.[0] ?? []) };
}

export class Explanation {
  /** What the board should show. */
  marks: Marks = {};

  constructor(
    private readonly host: HTMLElement,
    private readonly onChange: () => void,
  ) {}

  show(why: Reason | undefined): void {
    this.marks = why ? marksOf(why, []) : {};
    fill(
      this.host,
      why && html("p", {}, sentence(why.message), why.cases && " Press a case to see it on the board."),
      why && this.list(why, []),
    );
  }

  /** A case's own cases are listed only while it is open, and one case of a list is open at a time. */
  private list(parent: Reason, supposed: Square[]): HTMLElement | undefined {
    const item = (why: Reason) => {
      const queens = [...supposed, ...(why.queens ?? [])];
      const button = html("button", { "aria-expanded": "false" }, sentence(why.message));
      onPress(button, () => {
        const opens = button.ariaExpanded !== "true";
        for (const other of list?.querySelectorAll("button") ?? []) other.ariaExpanded = "false";
        button.ariaExpanded = String(opens);
        this.marks = opens ? marksOf(why, queens) : marksOf(parent, supposed);
        this.onChange();
      });
      return html("li", {}, button, this.list(why, queens));
    };
    const list: HTMLElement | undefined = parent.cases && html("ul", {}, ...parent.cases.map(item));
    return list;
  }
}
