from __future__ import annotations
from dataclasses import dataclass


@dataclass(frozen=True)
class Queen:
    row: int
    col: int

    def attacks(self, other: Queen) -> bool:
        return self.col == other.col or abs(self.col - other.col) == abs(self.row - other.row)


class Solution:
    @staticmethod
    def solveNQueens(n: int) -> Iterator[tuple[str, ...]]:
        def extend(queens: list[Queen]) -> Iterator[list[Queen]]:
            if len(queens) == n:
                yield queens
            for col in reversed(range(n)):
                queen = Queen(len(queens), col)
                if not any(queen.attacks(other) for other in queens):
                    yield from extend(queens + [queen])

        for queens in extend([]):
            yield tuple("Q".rjust(q.col + 1, ".").ljust(n, ".") for q in queens)
