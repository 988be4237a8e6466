// want: runtime-error n=1 stack endless-recursion
int totalNQueens(int n) {
    return 1 + totalNQueens(n + 1); // the error
}
