class Solution:
    def totalNQueens(self, n, queens=()):
        assert loads(dumps(n)) == n < maxsize and 0 <= random() < 1 and random.randint(1, 1) == randint(1, 1)
        row = len(queens)
        if row == n:
            return 1
        safe = (c for c in range(n) if all(c != q and abs(sub(c, q)) != row - r for r, q in enumerate(queens)))
        return reduce(add, (self.totalNQueens(n, queens + (c,)) for c in safe), 0)
