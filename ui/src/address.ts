// The address holds the view and the board, so a position can be shared:
//   #play?n=8&queens=0,1;2,4&blocked=3,3&excluded=r7;f2
import { type Board, type Diagonal, maxSize, nameOf, type Square } from "./board";

export const viewNames = ["learn", "play", "solutions", "code"] as const;
export type ViewName = (typeof viewNames)[number];

export interface Place {
  view: ViewName;
  board: Board;
  classes: boolean; // the gallery shows symmetry classes
  page: number; // of the gallery, from 1
}

export const defaultSize = 8;

export function addressOf({ view, board, classes, page }: Place): string {
  const fields = {
    n: String(board.size),
    queens: board.queens.map(nameOf).join(";"),
    blocked: board.blocked.map(nameOf).join(";"),
    excluded: board.excluded.map(({ index, rising }) => `${rising ? "r" : "f"}${index}`).join(";"),
    clues: board.clues?.join(",") ?? "",
    classes: view === "solutions" && classes ? "1" : "",
    page: view === "solutions" && page > 1 ? String(page) : "",
  };
  const query = Object.entries(fields).flatMap(([name, value]) => (value ? `${name}=${value}` : []));
  return `#${view}?${query.join("&")}`;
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
  const [queens, blocked] = [list("queens").map(square), list("blocked").map(square)];
  const clues = fields.get("clues")?.split(",");
  return {
    size,
    queens,
    blocked,
    excluded: list("excluded").map(diagonal),
    clues: clues && [
      wholeNumber(clues[0], 0, queens.length, "the first number of clues"),
      wholeNumber(clues[1], 0, blocked.length, "the second number of clues"),
    ],
  };
}

export function viewIn(address: string): ViewName {
  return viewNames.find((name) => `#${name}` === address.split("?")[0]) ?? "learn";
}

/** Returns undefined if the address names only a view, and throws a RangeError if its board is not valid. */
export function placeIn(address: string): Place | undefined {
  const fields = new URLSearchParams(address.split("?")[1]);
  if (fields.size === 0) return undefined;
  return {
    view: viewIn(address),
    board: readBoard(fields),
    classes: fields.get("classes") === "1",
    page: wholeNumber(fields.get("page") ?? "1", 1, 1e9, "the page"),
  };
}
