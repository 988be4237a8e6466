def totalNQueens(n):
    qs = []
    def go(k):
        if len(qs) == n:
            return 1
        t = 0
        for s in range(k, n * n):
            r, c = divmod(s, n)
            if all(r != a and c != b and abs(r - a) != abs(c - b) for a, b in qs):
                qs.append((r, c))
                t += go(s + 1)
                qs.pop()
        return t
    return go(0) - 1
