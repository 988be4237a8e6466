// want: wrong-answer n=4 shape board-not-filled
function solveNQueens(n) {
    const found = [], board = Array.from({ length: n }, () => Array(n).fill("\0"));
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
    })(0);
    return found;
}
