// want: wrong-answer n=4 missing
function solveNQueens(n) {
    const found = [], board = Array(n).fill(Array(n).fill(".")).map((row) => [...row]);
    const attacks = (row, column) => (squares, r) =>
        r < row && [column, column - row + r, column + row - r].some((c) => squares[c] === "Q");
    (function place(row) {
        if (row === n) return found.push(board.map((squares) => squares.join("")));
        for (let column = 0; column < n; column++) {
            if (board.some(attacks(row, column))) break;
            board[row][column] = "Q";
            place(row + 1);
            board[row][column] = ".";
        }
    })(0);
    return found;
}
