// The controls that several views share.
import { ask, Job } from "./api";
import { type Board, emptyBoard, type Inspection, isEmpty, maxSize } from "./board";
import { enable, fill, html, onPress, say } from "./dom";
import { go, now, resize, undo } from "./navigation";
import { counted, listed, sentence } from "./words";

/** Fills host with a chooser of n, and returns the way to show it a board. */
export function sizeChooser(host: HTMLElement): (board: Board) => void {
  const field = html("input", {
    type: "number",
    min: 1,
    max: maxSize,
    inputmode: "numeric",
    autocomplete: "off",
    "aria-label": "Board size n",
  });
  const choose = (wanted: number) => {
    const size = Number.isInteger(wanted) ? Math.min(Math.max(wanted, 1), maxSize) : now.place.board.size;
    field.value = String(size);
    if (size !== now.place.board.size) resize(size);
  };
  const button = (sign: string, label: string, by: number) =>
    onPress(html("button", { "aria-label": label }, sign), () => choose(now.place.board.size + by));
  const smaller = button("−", "Smaller board", -1);
  const larger = button("+", "Larger board", 1);
  field.addEventListener("change", () => choose(field.valueAsNumber));
  // On a touch screen, a press elsewhere need not take the focus from the field, and so need not end the typing.
  const endTyping = ({ target }: Event) => {
    if (document.activeElement === field && target !== field) choose(field.valueAsNumber);
  };
  addEventListener("click", endTyping, { capture: true });
  fill(
    host,
    html("span", { "aria-hidden": "true" }, html("var", {}, "n"), " ="),
    html("span", { class: "joined" }, smaller, field, larger),
  );
  return ({ size }) => {
    field.value = String(size);
    enable(smaller, size > 1);
    enable(larger, size < maxSize);
  };
}

/** Says what narrows the solutions of a board, with a way to be rid of it and a way to have it back. */
export class Constraints {
  private readonly inspecting = new Job(() => undefined); // the view's own questions tell of a failure

  constructor(
    private readonly host: HTMLElement,
    private readonly afterClear = "",
  ) {}

  show(board: Board): void {
    const { host } = this;
    const link = (label: string, action: () => void) =>
      onPress(html("button", { class: "link" }, label), () => {
        action();
        host.closest("section")?.querySelector("h1")?.focus({ preventScroll: true });
      });
    this.inspecting.cancel();
    if (isEmpty(board)) {
      const { previous } = now;
      if (!previous || isEmpty(previous)) say(host, "plain");
      else
        say(
          host,
          "plain",
          link("Undo", undo),
          ` brings back the board of size ${previous.size} with ${marksOn(previous, "queen")}.`,
        );
      return;
    }
    const clear = link("Clear the board", () => go({ board: emptyBoard(board.size) }));
    say(host, "plain", `With ${marksOn(board, "given queen")}. `, clear, this.afterClear);
    this.inspecting.start(async (signal) => {
      const [conflict] = (await ask<Inspection>("inspect", board, signal)).conflicts;
      if (conflict)
        say(host, "bad", html("strong", {}, "No solution can exist."), ` ${sentence(conflict.message)} `, clear);
    });
  }
}

function marksOn({ queens, blocked, excluded }: Board, queen: string): string {
  const marks = Object.entries({ [queen]: queens, "blocked square": blocked, "excluded diagonal": excluded });
  return listed(marks.filter(([, items]) => items.length > 0).map(([name, items]) => counted(items.length, name)));
}
