# want: wrong-answer n=4 count
class Solution:
    def totalNQueens(self, n):
        cols, plus, minus = [False] * n, [False] * (2 * n), [False] * n

        def go(r):
            if r == n:
                return 1
            total = 0
            for c in range(n):
                if not (cols[c] or plus[r + c] or minus[r - c]):
                    cols[c] = plus[r + c] = minus[r - c] = True
                    total += go(r + 1)
                    cols[c] = plus[r + c] = minus[r - c] = False
            return total

        return go(0)
