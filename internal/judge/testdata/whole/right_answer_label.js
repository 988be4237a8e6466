// want: accepted
const n = Number(process.argv[2]);
let seen = 0;
function extend(cols) {
  if (cols.length === n) {
    console.log(`Answer ${++seen}: ${cols.join(" ")}`);
    return;
  }
  for (let col = 0; col < n; col++) {
    if (cols.every((c, r) => c !== col && Math.abs(c - col) !== cols.length - r)) extend([...cols, col]);
  }
}
extend([]);
