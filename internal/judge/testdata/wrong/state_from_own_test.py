# want: wrong-answer n=1 shape leftover-state
found = []


def solveNQueens(n, queens=()):
    if len(queens) == n:
        found.append(["." * c + "Q" + "." * (n - c - 1) for c in queens])
    for c in range(n):
        if all(c != q and abs(c - q) != len(queens) - r for r, q in enumerate(queens)):
            solveNQueens(n, queens + (c,))
    return found


print(solveNQueens(4))
