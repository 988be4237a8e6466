def queens(k, n):
    if k == 0:
        return [[]]
    return [[c] + rest for rest in queens(k - 1, n) for c in range(n) if all(c != q and abs(c - q) != i + 1 for i, q in enumerate(rest))]
def totalNQueens(n):
    return len(queens(n, n))
