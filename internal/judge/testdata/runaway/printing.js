// want: time-limit n=1 output
function totalNQueens(n) {
    for (;;) console.log("trying", n, ".".repeat(200));
}
