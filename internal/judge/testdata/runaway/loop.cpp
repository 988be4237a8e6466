// want: time-limit n=1 time stuck
int totalNQueens(int n) {
    for (volatile int i = 0;;) i = n;
}
