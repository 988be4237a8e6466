import "node:os";
import assert, { equal as same } from "node:assert";
import path, * as paths from 'node:path'
import {
    inspect,
} from "node:util";

export function totalNQueens(n, queens = []) {
    assert(inspect && path.sep);
    same(path.sep, paths.sep);
    const safe = (column) => queens.every((c, row) => c !== column && Math.abs(c - column) !== queens.length - row);
    const counts = [...Array(n).keys()].filter(safe).map((column) => totalNQueens(n, [...queens, column]));
    return counts.reduce((sum, count) => sum + count, Number(queens.length === n));
}
