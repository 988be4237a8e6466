// want: wrong-answer n=1 queens row-left-out
function solveNQueens(n) {
    const found = [], board = Array.from({ length: n }, () => Array(n).fill("."));
    const attacks = (row, column) => (squares, r) =>
        r < row && [column, column - row + r, column + row - r].some((c) => squares[c] === "Q");
    (function place(row) {
        if (row === n) return found.push(board.map((squares) => squares.join("")));
        for (let column = 0; column < n; column++) {
            if (board.some(attacks(row, column))) continue;
            board[row][column] = "Q";
            place(row + 1);
            board[row][column] = ".";
        }
    })(1);
    return found;
}
