// want: wrong-answer n=2 count leftover-state
let total = 0;

function totalNQueens(n) {
    const queens = [];
    function ok(row, col) {
        for (let i = 0; i < row; i++) {
            if (queens[i] === col || Math.abs(queens[i] - col) === row - i) return false;
        }
        return true;
    }
    function count(row, limit) {
        if (row === n) return total++;
        for (let col = 0; col < limit; col++) {
            if (ok(row, col)) {
                queens[row] = col;
                count(row + 1, n);
            }
        }
    }
    count(0, n);
    return total;
}
