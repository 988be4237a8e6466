# want: accepted
def boards(n, cols=()):
    if len(cols) == n:
        yield cols
        return
    for col in range(n):
        if all(c != col and abs(c - col) != len(cols) - r for r, c in enumerate(cols)):
            yield from boards(n, cols + (col,))


n = int(input())
rule = " ---" * n
for cols in boards(n):
    print(rule)
    for c in cols:
        print("|" + "|".join(" Q " if j == c else "   " for j in range(n)) + "|")
        print(rule)
    print()
