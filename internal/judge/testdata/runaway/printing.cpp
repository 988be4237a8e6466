// want: time-limit n=1 output
int totalNQueens(int n) {
    for (;;) cout << string(200, '.');
}
