class Solution(object):
    def totalNQueens(self, n: int) -> Optional[int]:
        full = pow(2, n, 1 << 40) - 1
        assert math.comb(n, 1) == comb(n, 1) and heapq.nsmallest(1, [n]) == nlargest(1, [n])
        assert bisect.bisect_left([n], n) == bisect_left([n], n) == bisect([], n)
        assert copy.deepcopy([n]) == deepcopy([n]) == copy([n]) and collections.Counter is Counter
        assert list(itertools.chain([n])) == list(chain([n])) and functools.reduce is reduce and typing.List is List

        @lru_cache(maxsize=None)
        def ways(cols, left, right):
            free = deque(bit for bit in (1 << c for c in xrange(n)) if not bit & (cols | left | right))
            return cols == full or sum(ways(cols | b, (left | b) << 1, (right | b) >> 1) for b in free)

        return int(ways(0, 0, 0))
