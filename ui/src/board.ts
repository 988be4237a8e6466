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
  const parts = ({ size, queens, blocked, excluded }: Board) =>
    JSON.stringify([size, queens.map(nameOf), blocked.map(nameOf), excluded.map((d) => [d.index, d.rising])]);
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

export function withPiece(board: Board, square: Square, piece: Piece): Board {
  const edit = (squares: Square[], wanted: boolean) => [
    ...squares.filter((other) => !has([square], other)),
    ...(wanted ? [square] : []),
  ];
  return { ...board, queens: edit(board.queens, piece === "queen"), blocked: edit(board.blocked, piece === "block") };
}

/** Puts a piece on a square, or takes it off if it is there already. */
export function toggled(board: Board, square: Square, piece: Piece): Board {
  return withPiece(board, square, pieceOn(board, square) === piece ? "empty" : piece);
}

export function excludedSquares({ size, excluded }: Board): Square[] {
  return excluded
    .flatMap(({ index, rising }) =>
      squaresOf(Array.from({ length: size }, (_, row) => (rising ? index - row : row + size - 1 - index))),
    )
    .filter(({ column }) => column >= 0 && column < size);
}
