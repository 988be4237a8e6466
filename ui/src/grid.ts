// A large board: the picture, its coordinates, and a grid over it for pointer, keyboard
// and screen reader. The grid is one stop for Tab, and the arrow keys move within it.
import { cluesOf, excludedSquares, has, nameOf, type Piece, type Square } from "./board";
import { fill, html } from "./dom";
import { picture, type Scene } from "./picture";

/** A piece is named if the person asked for it by key or by right click. */
export type OnEdit = (square: Square, piece?: Piece) => void;

const pieceKeys: Partial<Record<string, Piece>> = { q: "queen", b: "block", delete: "empty", backspace: "empty" };

/** A column's letters in chess: a to z, then aa. */
function fileName(column: number): string {
  return (column < 26 ? "" : "a") + String.fromCharCode(97 + (column % 26));
}

export class Grid {
  private readonly columnNames = html("div", { class: "column-names", "aria-hidden": "true" });
  private readonly rowNames = html("div", { class: "row-names", "aria-hidden": "true" });
  private readonly files = html("div", { class: "files", "aria-hidden": "true" });
  private readonly ranks = html("div", { class: "ranks", "aria-hidden": "true" });
  private readonly canvas = html("div", { class: "canvas" });
  private readonly grid = html("div", { class: "cells", role: "grid", "aria-label": "Board" });
  private cells: HTMLElement[][] = [];
  private focus: Square = { row: 0, column: 0 };

  constructor(
    private readonly host: HTMLElement,
    private readonly onEdit?: OnEdit,
  ) {
    fill(host, this.columnNames, this.rowNames, this.files, this.ranks, this.canvas, this.grid);
    this.grid.addEventListener("keydown", (event) => this.onKey(event));
  }

  /** A board with a label is only to be looked at, and one without can be edited. */
  draw(scene: Scene, label?: string): void {
    if (scene.board.size !== this.cells.length) this.resize(scene.board.size);
    fill(this.canvas, picture(scene, label));
    this.grid.hidden = label !== undefined;
    if (label === undefined) this.describe(scene);
  }

  takeFocus(): void {
    this.cellAt(this.focus)?.focus();
  }

  private cellAt({ row, column }: Square): HTMLElement | undefined {
    return this.cells[row]?.[column];
  }

  private resize(size: number): void {
    const indexes = Array.from({ length: size }, (_, i) => i);
    const every = size > 16 ? 2 : 1;
    const label = (edge: HTMLElement, name: (index: number) => string) =>
      fill(edge, ...indexes.map((i) => html("span", {}, i % every === 0 && name(i))));
    label(this.columnNames, String);
    label(this.rowNames, String);
    label(this.files, fileName);
    label(this.ranks, (row) => String(size - row));
    this.host.style.setProperty("--size", String(size));
    this.cells = indexes.map((row) => indexes.map((column) => this.newCell({ row, column })));
    fill(this.grid, ...this.cells.map((row) => html("div", { role: "row" }, ...row)));
    this.moveTo({ row: 0, column: 0 });
  }

  private newCell(square: Square): HTMLElement {
    const cell = html("div", { role: "gridcell", tabindex: -1, "data-square": nameOf(square) });
    cell.addEventListener("focus", () => this.moveTo(square));
    cell.addEventListener("click", () => this.onEdit?.(square));
    cell.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      this.onEdit?.(square, "block");
    });
    return cell;
  }

  private describe({ board, attacked = [], ringed = [], ghost }: Scene): void {
    const facts = Object.entries({
      queen: board.queens,
      "a clue": [...cluesOf(board).queens, ...cluesOf(board).blocked],
      "in conflict": ringed,
      blocked: board.blocked,
      "on an excluded diagonal": excludedSquares(board),
      attacked,
      hint: ghost ? [ghost] : [],
    });
    this.cells.forEach((cells, row) => {
      cells.forEach((cell, column) => {
        const here = facts.filter(([, squares]) => has(squares, { row, column })).map(([fact]) => fact);
        cell.setAttribute("aria-label", `Row ${row}, column ${column}: ${here.join(", ") || "empty"}`);
      });
    });
  }

  private moveTo(square: Square): void {
    this.cellAt(this.focus)?.setAttribute("tabindex", "-1");
    this.focus = square;
    this.cellAt(square)?.setAttribute("tabindex", "0");
  }

  private onKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { row, column } = this.focus;
    const last = this.cells.length - 1;
    const moves: Partial<Record<string, Square>> = {
      ArrowUp: { row: row - 1, column },
      ArrowDown: { row: row + 1, column },
      ArrowLeft: { row, column: column - 1 },
      ArrowRight: { row, column: column + 1 },
      Home: { row, column: 0 },
      End: { row, column: last },
      PageUp: { row: 0, column },
      PageDown: { row: last, column },
    };
    const move = moves[event.key];
    const piece = pieceKeys[event.key.toLowerCase()];
    if (move) this.cellAt(move)?.focus();
    else if (piece || event.key === "Enter" || event.key === " ") this.onEdit?.(this.focus, piece);
    else return;
    event.preventDefault();
  }
}
