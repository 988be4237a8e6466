# want: time-limit n=1 time stuck
def totalNQueens(n):
    while True:
        n += 1
