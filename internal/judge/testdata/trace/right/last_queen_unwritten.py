def totalNQueens(n):
    cols = []
    def go(r):
        t = 0
        for c in range(n):
            if all(c != q and abs(c - q) != r - i for i, q in enumerate(cols)):
                if r == n - 1:
                    t += 1
                else:
                    cols.append(c)
                    t += go(r + 1)
                    cols.pop()
        return t
    return go(0)
