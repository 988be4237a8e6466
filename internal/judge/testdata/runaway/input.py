# want: runtime-error n=1 crash reads-input
def totalNQueens(n):
    return int(input("n? "))  # the error
