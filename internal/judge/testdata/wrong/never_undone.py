# want: wrong-answer n=4 missing
class Solution:
    def solveNQueens(self, n: int) -> List[List[str]]:
        cols, pos, neg = set(), set(), set()
        board = [["."] * n for _ in range(n)]
        res = []

        def backtrack(r):
            if r == n:
                res.append(["".join(row) for row in board])
                return
            for c in range(n):
                if c in cols or r + c in pos or r - c in neg:
                    continue
                cols.add(c)
                pos.add(r + c)
                neg.add(r - c)
                board[r][c] = "Q"
                backtrack(r + 1)
                board[r][c] = "."

        backtrack(0)
        return res
