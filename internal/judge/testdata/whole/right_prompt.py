# want: accepted
def extend(n, cols):
    if len(cols) == n:
        print(*cols)
        return
    for col in range(1, n + 1):
        if all(c != col and abs(c - col) != len(cols) - r for r, c in enumerate(cols)):
            extend(n, cols + [col])


extend(int(input("Enter n: ")), [])
