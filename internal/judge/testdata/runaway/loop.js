// want: time-limit n=1 time
function totalNQueens(n) {
    for (;;) n++;
}
