# want: wrong-answer n=1 shape live-board-stored
def solveNQueens(n):
    found, columns = [], []

    def place(row):
        if row == n:
            found.append(columns)
        for column in range(n):
            if all(c != column and abs(c - column) != row - r for r, c in enumerate(columns)):
                columns.append(column)
                place(row + 1)
                columns.pop()

    place(0)
    return found
