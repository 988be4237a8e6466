def solveNQueens(n):
    x, out = [0] * n, []

    def go(k):
        if k == n:
            out.append(["." * c + "Q" + "." * (n - c - 1) for c in x])
            return
        for c in range(n):
            x[k] = c
            if all(x[i] != c and abs(x[i] - c) != k - i for i in range(k)):
                go(k + 1)

    go(0)
    return out
