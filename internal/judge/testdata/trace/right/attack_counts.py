def totalNQueens(n):
    board = [[0] * n for _ in range(n)]

    def change(row, col, by):
        for r in range(row + 1, n):
            for c in (col, col - (r - row), col + (r - row)):
                if 0 <= c < n:
                    board[r][c] += by

    def count(row):
        if row == n:
            return 1
        total = 0
        for col in range(n):
            if board[row][col] == 0:
                board[row][col] = -1
                change(row, col, 1)
                total += count(row + 1)
                change(row, col, -1)
                board[row][col] = 0
        return total

    return count(0)
