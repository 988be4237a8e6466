# want: runtime-error n=1 memory
def totalNQueens(n):
    boards = []
    while True:
        boards.append([n] * 100000)
