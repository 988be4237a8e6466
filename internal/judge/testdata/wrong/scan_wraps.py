# want: wrong-answer n=4 missing
def solveNQueens(n):
    res = []

    def safe(rows, col):
        for d, row in enumerate(reversed(rows), 1):
            if row[col] == "Q" or row[col - d] == "Q" or (col + d < n and row[col + d] == "Q"):
                return False
        return True

    def go(rows):
        if len(rows) == n:
            res.append(rows)
            return
        for col in range(n):
            if safe(rows, col):
                go(rows + ["." * col + "Q" + "." * (n - col - 1)])

    go([])
    return res
