# want: runtime-error n=1 stack endless-recursion
def totalNQueens(n):
    return totalNQueens(n + 1)  # the error
