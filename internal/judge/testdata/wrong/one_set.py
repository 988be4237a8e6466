# want: wrong-answer n=4 missing one-set-for-both-diagonals
class Solution:
    def solveNQueens(self, n: int) -> List[List[str]]:
        cols, diagonals = set(), set()
        board = [["."] * n for _ in range(n)]
        res = []

        def backtrack(r):
            if r == n:
                res.append(["".join(row) for row in board])
                return
            for c in range(n):
                if c in cols or r + c in diagonals or r - c in diagonals:
                    continue
                cols.add(c)
                diagonals.add(r + c)
                diagonals.add(r - c)
                board[r][c] = "Q"
                backtrack(r + 1)
                board[r][c] = "."
                cols.discard(c)
                diagonals.discard(r + c)
                diagonals.discard(r - c)

        backtrack(0)
        return res
