def totalNQueens(n):
    def go(domains, placed):
        if not domains:
            return 1
        t = 0
        r = min(domains, key=lambda r: len(domains[r]))
        for c in domains[r]:
            rest = {i: [j for j in d if j != c and abs(j - c) != abs(i - r)] for i, d in domains.items() if i != r}
            if all(rest.values()):
                t += go(rest, {**placed, r: c})
        return t
    return go({r: list(range(n)) for r in range(n)}, {}) // 2
