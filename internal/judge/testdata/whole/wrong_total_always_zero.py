# want: wrong-answer n=1 count wrong-total
import sys


def place(n, cols):
    if len(cols) == n:
        for c in cols:
            print(" ".join("Q" if j == c else "." for j in range(n)))
        print()
        return 1
    total = 0
    for col in range(n):
        if all(c != col and abs(c - col) != len(cols) - r for r, c in enumerate(cols)):
            place(n, cols + [col])
    return total


print("Found", place(int(sys.argv[1]), []), "solutions")
