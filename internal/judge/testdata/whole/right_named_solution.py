# want: accepted
def solution(n):
    def ways(row, cols, rising, falling):
        if row == n:
            return 1
        return sum(
            ways(row + 1, cols | {c}, rising | {row + c}, falling | {row - c})
            for c in range(n)
            if c not in cols and row + c not in rising and row - c not in falling
        )

    return ways(0, set(), set(), set())
