class Solution:
    def __init__(self):
        self.total = 0
        self.queens = []

    def totalNQueens(self, n):
        self.n = n
        self.solveNQueens(0)
        return self.total

    def solveNQueens(self, row):
        self.total += row == self.n
        for col in range(self.n):
            if all(col != c and abs(col - c) != row - r for r, c in enumerate(self.queens)):
                self.queens.append(col)
                self.solveNQueens(row + 1)
                self.queens.pop()
