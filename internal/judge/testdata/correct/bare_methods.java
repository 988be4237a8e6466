import java.util.List;

public long totalNQueens(int n) {
    return count((1 << n) - 1, 0, 0, 0);
}

long count(int full, int cols, int left, int right) {
    return cols == full ? 1 : IntStream.iterate(1, bit -> bit <= full, bit -> bit << 1)
        .filter(bit -> (bit & (cols | left | right)) == 0)
        .mapToLong(bit -> count(full, cols | bit, (left | bit) << 1, (right | bit) >> 1)).sum();
}
