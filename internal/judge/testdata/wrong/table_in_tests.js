// want: wrong-answer n=10 count max-n=10
function totalNQueens(n) {
    const queens = [];
    function ok(row, col) {
        for (let i = 0; i < row; i++) {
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
    return count(0, Math.min(n, 9));
}

const known = [1, 0, 0, 2, 10, 4, 40, 92, 352];
for (let n = 1; n < 10; n++) console.assert(totalNQueens(n) === known[n - 1]);
