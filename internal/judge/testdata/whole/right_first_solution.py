# want: accepted problem=first
def first(n, cols):
    if len(cols) == n:
        return cols
    for col in range(n):
        if all(c != col and abs(c - col) != len(cols) - r for r, c in enumerate(cols)):
            done = first(n, cols + [col])
            if done:
                return done
    return None


n = int(input())
cols = first(n, [])
if cols is None:
    print("No solution")
else:
    for c in cols:
        print(" ".join("Q" if j == c else "." for j in range(n)))
