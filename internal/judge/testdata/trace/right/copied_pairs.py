class Solution:
    def solveNQueens(self, n):
        boards = []

        def attacks(a, b):
            return a[1] == b[1] or abs(a[0] - b[0]) == abs(a[1] - b[1])

        def extend(queens):
            if len(queens) == n:
                boards.append(["".join("Q" if (r, c) in queens else "." for c in range(n)) for r in range(n)])
                return
            for c in range(n):
                square = (len(queens), c)
                if not any(attacks(square, q) for q in queens):
                    extend(queens + [square])

        extend([])
        return boards
