class Solution {
  #total = 0n;

  totalNQueens(n) {
    this.#place((1 << n) - 1, 0, 0, 0);
    return this.#total;
  }

  #place(full, cols, left, right) {
    if (cols === full) this.#total++;
    for (let free = full & ~(cols | left | right); free; free &= free - 1) {
      const bit = free & -free;
      this.#place(full, cols | bit, (left | bit) << 1, (right | bit) >> 1);
    }
  }
}

if (require.main === module) {
  console.log(new Solution().totalNQueens(8));
}
