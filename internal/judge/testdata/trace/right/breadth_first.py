def under_attack(col, queens):
    return any(col == c or abs(col - c) == len(queens) - r for r, c in enumerate(queens))


def solveNQueens(n):
    partial = [[]]
    for _ in range(n):
        partial = [p + [c] for p in partial for c in range(n) if not under_attack(c, p)]
    return [["." * c + "Q" + "." * (n - c - 1) for c in s] for s in partial]
