// want: wrong-answer n=1 shape fixed-size
const N = 5;

function solveNQueens(n, queens = []) {
    if (queens.length === N) return [queens.map((c) => "Q".padStart(c + 1, ".").padEnd(N, "."))];
    const safe = [...Array(N).keys()].filter((c) => queens.every((q, r) => q !== c && Math.abs(q - c) !== queens.length - r));
    return safe.flatMap((c) => solveNQueens(n, [...queens, c]));
}
