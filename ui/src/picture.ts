// Draws a board. Every mark has a shape of its own, so none relies on colour.
import { type Board, cluesOf, excludedSquares, has, type Line, nameOf, type Square, squaresOn } from "./board";
import { svg } from "./dom";

export interface Scene {
  board: Board; // its queens are drawn too
  given?: boolean; // the board's own queens are givens, and stand on a plinth
  thumbnail?: boolean;
  placed?: Square[]; // more queens
  ghost?: Square | undefined; // the outline of a queen: one just lifted, or a hint
  supposed?: Square[]; // outlines of queens that a reason tries
  row?: number | undefined; // the row that the search is in
  tried?: Square[]; // small crosses
  attacked?: Square[]; // dots
  rejected?: Square | undefined; // a large cross
  ringed?: Square[]; // queens that take part in an attack
  framed?: Square[] | undefined; // where to look
  need?: Line[] | undefined; // lines that lack a queen, and are boxed
  hold?: Line[] | undefined; // lines that can take only one, and are dashed
  attacks?: [Square, Square][];
}

/** One path that repeats a shape, given in a square's own coordinates, on many squares. */
function marks(kind: string, squares: (Square | undefined)[] | undefined, shape: string): SVGElement | false {
  const d = (squares ?? []).map((square) => (square ? `M${square.column} ${square.row}${shape}` : "")).join("");
  return d !== "" && svg("path", { class: kind, d });
}

/** On a thumbnail of a larger board a crown is a speck, so queens are discs. */
const largestCrowned = 14;

const whole = "h1v1h-1z";
const inset = "m.045 .045h.91v.91h-.91z";
const hatch = "m0 .33l.33-.33m-.33 .67l.67-.67m-.67 1l1-1m-.67 1l.67-.67m-.33 .67l.33-.33";

function cross(arm: number): string {
  return `m${0.5 - arm} ${0.5 - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`;
}

function circle(radius: number): string {
  return `m${0.5 - radius} .5a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
}

function queen(kind: string, { row, column }: Square): SVGElement {
  return svg("use", { class: kind, href: "#queen", x: column, y: row, width: 1, height: 1 });
}

function darkSquares(size: number): Square[] {
  return Array.from({ length: size * size }, (_, i) => ({ row: Math.floor(i / size), column: i % size })).filter(
    ({ row, column }) => (row + column) % 2 === 1,
  );
}

/** A label for a picture. */
export function describe(queens: Square[]): string {
  const names = [...new Set(queens.map(nameOf))];
  return `A board with ${names.length > 0 ? `queens on ${names.join(" and ")}` : "no queens"}`;
}

/** With no label, the picture is hidden from screen readers. */
export function picture(scene: Scene, label?: string): SVGElement {
  const { board } = scene;
  const n = board.size;
  const closed = [...board.blocked, ...excludedSquares(board)];
  const standing = [...board.queens, ...(scene.placed ?? []).filter((square) => !has(board.queens, square))];
  const asDiscs = scene.thumbnail && n > largestCrowned;
  const givens = (scene.given ? board : cluesOf(board)).queens;
  const isBare = (square: Square) => !has(closed, square) && !has(standing, square);
  const voice = label === undefined ? { "aria-hidden": "true" } : { role: "img", "aria-label": label };
  return svg(
    "svg",
    { class: "picture", viewBox: `0 0 ${n} ${n}`, ...voice },
    svg("rect", { class: "light", width: n, height: n }),
    marks("dark", darkSquares(n), whole),
    scene.row !== undefined && svg("rect", { class: "current-row", y: scene.row, width: n, height: 1 }),
    marks("blocked", board.blocked, whole),
    marks("hatch", closed, hatch),
    marks("tried", scene.tried?.filter(isBare), cross(0.08)),
    marks("attacked", scene.attacked?.filter(isBare), circle(0.09)),
    ...(scene.need ?? []).map(({ line, index }) =>
      svg("rect", {
        class: "need",
        ...(line === "row" ? { y: index, width: n, height: 1 } : { x: index, width: 1, height: n }),
      }),
    ),
    ...(scene.hold ?? []).map((line) => {
      const points = squaresOn(line, n).map(({ row, column }) => `${column + 0.5} ${row + 0.5}`);
      return svg("path", { class: "hold", d: `M${points.join("L")}h0` });
    }),
    marks("framed", scene.framed, inset),
    ...(scene.attacks ?? []).map(([a, b]) =>
      svg("line", { class: "attack", x1: a.column + 0.5, y1: a.row + 0.5, x2: b.column + 0.5, y2: b.row + 0.5 }),
    ),
    marks("ringed", scene.ringed, circle(0.45)),
    marks("plinth", givens, circle(0.42)),
    asDiscs &&
      marks(
        "queen",
        standing.filter((square) => !has(givens, square)),
        circle(0.48),
      ),
    ...(asDiscs ? [] : standing).map((square) => queen(has(givens, square) ? "queen given" : "queen", square)),
    ...(scene.supposed ?? []).map((square) => queen("ghost", square)),
    scene.ghost && queen("ghost", scene.ghost),
    marks("rejected-disc", [scene.rejected], circle(0.3)),
    marks("rejected", [scene.rejected], cross(0.12)),
  );
}
