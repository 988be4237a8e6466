// want: time-limit n=1 time stuck
function totalNQueens(n) {
    for (;;) n++;
}
