import assert from "node:assert";
import {
  inspect as show,
} from "node:util";

export function* placements(n, queens = []) {
  if (queens.length === n) yield queens;
  for (let c = n - 1; c >= 0; c--) {
    if (queens.every((q, r) => q !== c && Math.abs(q - c) !== queens.length - r)) yield* placements(n, [...queens, c]);
  }
}

export default async function solveNQueens(n) {
  assert(n > 0);
  console.error(show({ n }));
  return [...placements(n)].map((queens) => queens.map((c) => "Q".padStart(c + 1, ".").padEnd(n, ".")));
}

if (import.meta.url === `file://${process.argv[1]}`) {
  console.log(await solveNQueens(4));
}
