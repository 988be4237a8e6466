class Solution:
    def solveNQueens(self, n):
        self.n, self.found = n, []
        self.grid = [[0] * n for _ in range(n)]
        self.fill(0)
        return self.found

    def safe(self, row, col):
        for c in range(col):
            for r in (row, row - (col - c), row + (col - c)):
                if 0 <= r < self.n and self.grid[r][c]:
                    return False
        return True

    def fill(self, col):
        if col == self.n:
            self.found.append(["".join(".Q"[cell] for cell in line) for line in self.grid])
            return
        for row in range(self.n):
            if self.safe(row, col):
                self.grid[row][col] = 1
                self.fill(col + 1)
                self.grid[row][col] = 0
