// want: wrong-answer n=4 attack live-board-stored
function solveNQueens(n) {
    const found = [], rows = [];
    (function place(row) {
        if (row === n) return found.push(rows);
        for (let c = 0; c < n; c++) {
            if (rows.slice(0, row).some((text, r) => [c, c - row + r, c + row - r].includes(text.indexOf("Q")))) continue;
            rows[row] = "Q".padStart(c + 1, ".").padEnd(n, ".");
            place(row + 1);
        }
    })(0);
    return found;
}
