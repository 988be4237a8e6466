# want: wrong-answer n=1 shape
def totalNQueens(n):
    return n / 2
