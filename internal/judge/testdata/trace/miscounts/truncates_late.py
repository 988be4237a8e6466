def totalNQueens(n):
    path = []
    def go(r):
        if r == n:
            return 1
        t = 0
        for c in range(n):
            del path[r:]
            if all(p != c and abs(p - c) != r - i for i, p in enumerate(path)):
                path.append(c)
                t += go(r + 1)
        return t
    return go(0) + 1
