// want: runtime-error n=1 stack endless-recursion
function totalNQueens(n) {
    return 1 + totalNQueens(n + 1); // the error
}
