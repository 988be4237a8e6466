class Solution {
  solveNQueens(n) {
    this.rows = Array(n).fill(".".repeat(n));
    this.found = [];
    this.fill(n - 1, n);
    return this.found;
  }

  fill(row, n) {
    if (row < 0) return this.found.push([...this.rows]);
    for (let col = 0; col < n; col++) {
      let safe = true;
      for (let r = row + 1; r < n; r++) {
        const c = this.rows[r].indexOf("Q");
        if (c === col || Math.abs(c - col) === r - row) safe = false;
      }
      if (!safe) continue;
      this.rows[row] = ".".repeat(col) + "Q" + ".".repeat(n - col - 1);
      this.fill(row - 1, n);
    }
  }
}
