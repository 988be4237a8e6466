// The board as package page spells it, and the edits that a person can make.

export const maxSize = 32;

export interface Square {
  row: number;
  column: number;
}

export interface Diagonal {
  index: number;
  rising: boolean;
}

export interface Board {
  size: number;
  queens: Square[];
  blocked: Square[];
  excluded: Diagonal[];
  /** In a puzzle, how many of the first queens and of the first blocks belong to it. */
  clues?: [number, number] | undefined;
}

/** What can be seen on a board without a search. */
export interface Inspection {
  attacked: Square[];
  conflicts: { squares: Square[]; message: string }[];
  solved: boolean;
}

export type Piece = "queen" | "block" | "empty";

export function emptyBoard(size: number): Board {
  return { size, queens: [], blocked: [], excluded: [] };
}

export function isEmpty(board: Board): boolean {
  return board.queens.length + board.blocked.length + board.excluded.length === 0;
}

export function isSame(a: Board, b: Board): boolean {
  const parts = ({ size, queens, blocked, excluded, clues }: Board) =>
    JSON.stringify([size, clues, queens.map(nameOf), blocked.map(nameOf), excluded.map((d) => [d.index, d.rising])]);
  return parts(a) === parts(b);
}

/** The name of a square everywhere in queens: ROW,COLUMN from 0 at the top left. */
export function nameOf({ row, column }: Square): string {
  return `${row},${column}`;
}

export function has(squares: Square[], square: Square): boolean {
  return squares.some((other) => other.row === square.row && other.column === square.column);
}

export function squaresOf(columns: number[]): Square[] {
  return columns.map((column, row) => ({ row, column }));
}

export function pieceOn(board: Board, square: Square): Piece {
  return has(board.queens, square) ? "queen" : has(board.blocked, square) ? "block" : "empty";
}

/** A puzzle as it was dealt. Of any other board it is the empty one. */
export function cluesOf(board: Board): Board {
  const { size, queens, blocked, clues } = board;
  return clues
    ? { ...board, queens: queens.slice(0, clues[0]), blocked: blocked.slice(0, clues[1]) }
    : emptyBoard(size);
}

/** To change a clue makes an ordinary board of a puzzle. */
export function withPiece(board: Board, square: Square, piece: Piece): Board {
  const edit = (squares: Square[], wanted: boolean) => [
    ...squares.filter((other) => !has([square], other)),
    ...(wanted ? [square] : []),
  ];
  const clues = pieceOn(cluesOf(board), square) === "empty" ? board.clues : undefined;
  return {
    ...board,
    clues,
    queens: edit(board.queens, piece === "queen"),
    blocked: edit(board.blocked, piece === "block"),
  };
}

/** Puts a piece on a square, or takes it off if it is there already. */
export function toggled(board: Board, square: Square, piece: Piece): Board {
  return withPiece(board, square, pieceOn(board, square) === piece ? "empty" : piece);
}

export interface Line {
  line: "row" | "column" | "rising-diagonal" | "falling-diagonal";
  index: number;
}

export function squaresOn({ line, index }: Line, size: number): Square[] {
  const along = (i: number) =>
    ({
      row: { row: index, column: i },
      column: { row: i, column: index },
      "rising-diagonal": { row: i, column: index - i },
      "falling-diagonal": { row: i, column: i + size - 1 - index },
    })[line];
  return Array.from({ length: size }, (_, i) => along(i)).filter(({ column }) => column >= 0 && column < size);
}

export function excludedSquares({ size, excluded }: Board): Square[] {
  return excluded.flatMap(({ index, rising }) =>
    squaresOn({ line: rising ? "rising-diagonal" : "falling-diagonal", index }, size),
  );
}
