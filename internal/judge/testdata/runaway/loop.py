# want: time-limit n=1 time
def totalNQueens(n):
    while True:
        n += 1
