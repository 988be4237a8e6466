# want: time-limit n=1 output
def totalNQueens(n):
    while True:
        print("trying", n, "." * 200)
