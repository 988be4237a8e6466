def extend(n, queens):
    if len(queens) == n:
        yield queens
    for c in range(n):
        if all(c != q and abs(c - q) != len(queens) - r for r, q in enumerate(queens)):
            for solution in extend(n, queens + (c,)):
                yield solution


def solveNQueens(n):
    return [["." * c + "Q" + "." * (n - c - 1) for c in s] for s in extend(n, ())]


print(len(solveNQueens(7)))
