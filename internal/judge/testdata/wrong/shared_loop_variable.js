// want: wrong-answer n=4 count
function totalNQueens(n) {
  const columns = new Set(), rising = new Set(), falling = new Set();
  function count(row) {
    if (row === n) return 1;
    let total = 0;
    for (c = 0; c < n; c++) {
      if (columns.has(c) || rising.has(row + c) || falling.has(row - c)) continue;
      columns.add(c); rising.add(row + c); falling.add(row - c);
      total += count(row + 1);
      columns.delete(c); rising.delete(row + c); falling.delete(row - c);
    }
    return total;
  }
  return count(0);
}
