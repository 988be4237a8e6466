# want: wrong-answer n=4 attack rows-shared
def solveNQueens(n):
    empty = ["."] * n
    found, board = [], [empty] * n

    def place(queens):
        row = len(queens)
        if row == n:
            found.append(["".join(squares) for squares in board])
        for column in range(n):
            if all(abs(column - c) not in (0, row - r) for r, c in enumerate(queens)):
                board[row][column] = "Q"
                place(queens + [column])
                board[row][column] = "."

    place([])
    return found
