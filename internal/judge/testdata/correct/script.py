#!/usr/bin/env python3
"""Les huit dames ♛: not totalNQueens, but the boards."""
import sys
import unittest

size = int(input("Board size: "))
print("Solving for", size)


def solve_n_queens(n):
    boards = [[]]
    for row in range(n):
        print("♛ row", row, file=sys.stderr, end="")
        boards = [b + [c] for b in boards for c in range(n) if all(c != q and abs(c - q) != row - r for r, q in enumerate(b))]
    return [["." * c + "Q" + "." * (n - c - 1) for c in b] for b in boards]


class Test(unittest.TestCase):
    def test_four(self):
        self.assertEqual(len(solve_n_queens(4)), 2)


print(solve_n_queens(size))
sys.exit(0)

if __name__ == "__main__":
    unittest.main()
