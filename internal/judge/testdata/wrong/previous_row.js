// want: wrong-answer n=2 count
function totalNQueens(n) {
    const queens = [];
    function ok(row, col) {
        for (let i = 0; i < row - 1; i++) {
            if (queens[i] === col || Math.abs(queens[i] - col) === row - i) return false;
        }
        return true;
    }
    function count(row, limit) {
        if (row === n) return 1;
        let total = 0;
        for (let col = 0; col < limit; col++) {
            if (ok(row, col)) {
                queens[row] = col;
                total += count(row + 1, n);
            }
        }
        return total;
    }
    return count(0, n);
}
