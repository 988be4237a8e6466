def solveNQueens(n):
    found, at = [], {}

    def go(row):
        if row == n:
            found.append([at[r] for r in range(n)])
            if 2 * at[0] + 1 != n:
                found.append([n - 1 - c for c in found[-1]])
            return
        for col in range(n if row else (n + 1) // 2):
            if all(c != col and abs(c - col) != row - r for r, c in at.items()):
                at[row] = col
                go(row + 1)
                del at[row]

    go(0)
    return [["." * c + "Q" + "." * (n - c - 1) for c in s] for s in found]
