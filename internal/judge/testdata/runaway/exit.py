# want: runtime-error n=1 exit
def totalNQueens(n):
    sys.exit(0)  # the error
