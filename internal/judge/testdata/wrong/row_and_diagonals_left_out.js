// want: wrong-answer n=1 queens
function solveNQueens(n, queens = []) {
    if (queens.length === n - 1) return [[...queens, -1].map((c) => Array.from({ length: n }, (_, i) => (i === c ? "Q" : ".")).join(""))];
    return [...Array(n).keys()].filter((c) => !queens.includes(c)).flatMap((c) => solveNQueens(n, [...queens, c]));
}
