function totalNQueens(n) {
  const p = Array.from({ length: n }, (_, i) => i);
  let count = 0;
  function permute(k) {
    if (k === n) count++;
    for (let i = k; i < n; i++) {
      [p[k], p[i]] = [p[i], p[k]];
      if (p.slice(0, k).every((c, r) => Math.abs(c - p[k]) !== k - r)) permute(k + 1);
      [p[k], p[i]] = [p[i], p[k]];
    }
  }
  permute(0);
  return count;
}
