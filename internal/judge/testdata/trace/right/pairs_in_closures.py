class Solution:
    def solveNQueens(self, n):
        def free(r, c):
            return not (cols[c] + hill[r - c] + dale[r + c])

        def mark(r, c, on):
            (queens.add if on else queens.remove)((r, c))
            cols[c] = hill[r - c] = dale[r + c] = on

        def record():
            output.append(["." * c + "Q" + "." * (n - c - 1) for _, c in sorted(queens)])

        def backtrack(row=0):
            for col in range(n):
                if free(row, col):
                    mark(row, col, 1)
                    if row + 1 == n:
                        record()
                    else:
                        backtrack(row + 1)
                    mark(row, col, 0)

        cols, hill, dale = [0] * n, [0] * (2 * n - 1), [0] * (2 * n - 1)
        queens, output = set(), []
        backtrack()
        return output
