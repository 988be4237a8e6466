"use strict";
const fs = require("fs");
const process = require("process");

const solveNQueens = (n, queens = []) =>
  queens.length === n
    ? [queens.map((c) => `${".".repeat(c)}Q${".".repeat(n - c - 1)}`)]
    : [...Array(n).keys()]
        .filter((c) => queens.every((q, r) => q !== c && Math.abs(q - c) !== queens.length - r))
        .flatMap((c) => solveNQueens(n, [...queens, c]));

const size = parseInt(fs.readFileSync(0, "utf8"));
console.log(solveNQueens(size));
process.exit(0);
module.exports = { solveNQueens };
