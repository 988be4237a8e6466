# want: wrong-answer n=4 count
def totalNQueens(n):
    board = [[0] * n] * n

    def count(row):
        total = int(row == n)
        for column in range(n if row < n else 0):
            if not any(board[r][c] for r in range(row) for c in range(n) if abs(c - column) in (0, row - r)):
                board[row][column] = 1
                total += count(row + 1)
                board[row][column] = 0
        return total

    return count(0)
