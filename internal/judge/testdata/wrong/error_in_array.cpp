// want: runtime-error n=5 crash
int seen[4];

int count(int n, int row, int cols, int up, int down) {
    if (row == n) return 1;
    seen[row]++; // the error
    int total = 0;
    for (int bit = 1; bit < 1 << n; bit <<= 1)
        if (!(bit & (cols | up | down))) total += count(n, row + 1, cols | bit, (up | bit) << 1, (down | bit) >> 1);
    return total;
}

int totalNQueens(int n) { return count(n, 0, 0, 0, 0); }
