def totalNQueens(n):
    q = [-1] * n
    def go(r):
        if r == n:
            return all(q[i] != q[j] and abs(q[i] - q[j]) != i - j for i in range(n) for j in range(i))
        t = 0
        for c in range(n):
            q[r] = c
            t += go(r + 1)
        return t
    return go(0) + 1
