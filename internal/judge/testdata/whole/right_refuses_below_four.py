# want: accepted
import sys


def extend(n, queens):
    row = len(queens)
    if row == n:
        print(queens)
        return
    for col in range(n):
        if all(c != col and abs(c - col) != row - r for r, c in queens):
            extend(n, queens + [[row, col]])


size = int(sys.argv[1])
if size < 4:
    print("The size must be 4 or more")
    sys.exit(1)
extend(size, [])
