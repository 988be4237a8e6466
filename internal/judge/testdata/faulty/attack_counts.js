var totalNQueens = function(n) {
  // hits[r][c] = how many queens attack this square
  const hits = [...Array(n)].map(() => Array(n).fill(0));
  const mark = (r, c, delta) => {
    for (let k = 1; r + k < n; k++) {
      hits[r+k][c] += delta;
      if (c - k >= 0) hits[r+k][c-k] += delta;
      else if (c + k < n) hits[r+k][c+k] += delta;
    }
  };
  let ans = 0;
  const put = r => {
    if (r === n) { ans += 1; return; }
    for (let c = 0; c < n; c++) {
      if (hits[r][c] > 0) continue;
      mark(r, c, 1);
      put(r + 1);
      mark(r, c, -1);
    }
  };
  put(0);
  return ans;
};
