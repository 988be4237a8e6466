#define judge 1

namespace leetcode::hard {
struct Solution {
    int totalNQueens(int n) { return count((1 << n) - 1, 0, 0, 0); }

    int count(int all, int columns, int rising, int falling) {
        int total = columns == all;
        for (int open = all & ~(columns | rising | falling); open; open &= open - 1) {
            int queen = open & -open;
            total += count(all, columns | queen, (rising | queen) >> 1, (falling | queen) << 1);
        }
        return total;
    }
};
}
