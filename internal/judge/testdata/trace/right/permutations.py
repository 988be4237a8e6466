def solveNQueens(n):
    return [["." * c + "Q" + "." * (n - c - 1) for c in p] for p in permutations(range(n))
            if len({c + r for r, c in enumerate(p)}) == len({c - r for r, c in enumerate(p)}) == n]
