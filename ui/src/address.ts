// The address holds the view and the board, so a position can be shared:
//   #play?n=8&queens=0,1;2,4&blocked=3,3&excluded=r7;f2
// It is the only home of that state: views change it with go, and are then shown it.
import { type Board, type Diagonal, emptyBoard, maxSize, nameOf, type Square } from "./board";

export const viewNames = ["learn", "play", "solutions", "code"] as const;
export type ViewName = (typeof viewNames)[number];

export interface Place {
  view: ViewName;
  board: Board;
  classes: boolean; // the gallery shows symmetry classes
  page: number; // of the gallery, from 1
}

export interface View {
  show(place: Place): void;
  /** Stops whatever the view was doing. */
  hide(): void;
}

const defaultSize = 8;
let current: Place = { view: "learn", board: emptyBoard(defaultSize), classes: false, page: 1 };
let listener: (place: Place, problem?: string) => void = () => undefined;

export function here(): Place {
  return current;
}

/** Another board or another kind of gallery begins at its first page. */
function changed(change: Partial<Place>): Place {
  return { ...current, ...(change.board !== undefined || change.classes !== undefined ? { page: 1 } : {}), ...change };
}

export function linkTo(change: Partial<Place>): string {
  const { view, board, classes, page } = changed(change);
  const fields = {
    n: String(board.size),
    queens: board.queens.map(nameOf).join(";"),
    blocked: board.blocked.map(nameOf).join(";"),
    excluded: board.excluded.map(({ index, rising }) => `${rising ? "r" : "f"}${index}`).join(";"),
    classes: view === "solutions" && classes ? "1" : "",
    page: view === "solutions" && page > 1 ? String(page) : "",
  };
  const query = Object.entries(fields).flatMap(([name, value]) => (value ? `${name}=${value}` : []));
  return `#${view}?${query.join("&")}`;
}

export function go(change: Partial<Place>): void {
  current = changed(change);
  listener(current);
  history.replaceState(null, "", linkTo({}));
}

function wholeNumber(text: string | undefined, least: number, most: number, what: string): number {
  const value = /^\d+$/.test(text ?? "") ? Number(text) : NaN;
  if (!(value >= least && value <= most))
    throw new RangeError(`${what} must be a whole number from ${least} to ${most}`);
  return value;
}

function readBoard(fields: URLSearchParams): Board {
  const size = wholeNumber(fields.get("n") ?? String(defaultSize), 1, maxSize, "n");
  const list = (name: string) => [...new Set(fields.get(name)?.split(";").filter(Boolean))];
  const square = (text: string): Square => {
    const [, row, column] = /^(.*?),(.*)$/.exec(text) ?? [];
    return { row: wholeNumber(row, 0, size - 1, "a row"), column: wholeNumber(column, 0, size - 1, "a column") };
  };
  const diagonal = (text: string): Diagonal => ({
    index: wholeNumber(/^[rf](.*)$/.exec(text)?.[1], 0, 2 * size - 2, "a diagonal, after its r or f,"),
    rising: text.startsWith("r"),
  });
  return {
    size,
    queens: list("queens").map(square),
    blocked: list("blocked").map(square),
    excluded: list("excluded").map(diagonal),
  };
}

function arrive(): void {
  const [name, query] = location.hash.slice(1).split("?");
  const fields = new URLSearchParams(query);
  const view = viewNames.find((known) => known === name) ?? "learn";
  const classes = fields.get("classes") === "1";
  try {
    current = {
      view,
      classes,
      board: readBoard(fields),
      page: wholeNumber(fields.get("page") ?? "1", 1, 1e9, "the page"),
    };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    current = { view, classes, board: emptyBoard(defaultSize), page: 1 };
    listener(current, `This address holds no valid board (${error.message}), so here is an empty one.`);
    return;
  }
  listener(current);
}

/** Calls back now, and whenever the place changes. */
export function follow(callback: typeof listener): void {
  listener = callback;
  addEventListener("hashchange", arrive);
  arrive();
}
