// The controls that several views share.
import { go, here } from "./address";
import { type Board, emptyBoard, isEmpty, maxSize } from "./board";
import { enable, fill, html, onPress } from "./dom";
import { counted, listed } from "./words";

/** Fills host with a chooser of n, and returns the way to show it a board. */
export function sizeChooser(host: HTMLElement): (board: Board) => void {
  const field = html("input", {
    type: "number",
    min: 1,
    max: maxSize,
    inputmode: "numeric",
    "aria-label": "Board size n",
  });
  const choose = (wanted: number) => {
    const size = Number.isInteger(wanted) ? Math.min(Math.max(wanted, 1), maxSize) : here().board.size;
    field.value = String(size);
    if (size !== here().board.size) go({ board: emptyBoard(size) });
  };
  const button = (sign: string, label: string, by: number) =>
    onPress(html("button", { "aria-label": label }, sign), () => choose(here().board.size + by));
  const smaller = button("−", "Smaller board", -1);
  const larger = button("+", "Larger board", 1);
  field.addEventListener("change", () => choose(field.valueAsNumber));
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

/** Says what narrows the solutions of a board, with a way to be rid of it. */
export function showConstraints(host: HTMLElement, board: Board): void {
  const parts = Object.entries({
    "given queen": board.queens,
    "blocked square": board.blocked,
    "excluded diagonal": board.excluded,
  })
    .filter(([, items]) => items.length > 0)
    .map(([name, items]) => counted(items.length, name));
  const clear = onPress(html("button", { class: "link" }, "Clear the board"), () => {
    go({ board: emptyBoard(board.size) });
    host.closest("section")?.querySelector("h1")?.focus();
  });
  host.hidden = isEmpty(board);
  fill(host, `With ${listed(parts)}. `, clear);
}
