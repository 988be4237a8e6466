class Solution {
public:
    int totalNQueens(int n) {
        int total = 0, all = (1 << n) - 1;
        auto search = [&](this auto&& search, int columns, int left, int right) -> void {
            total += columns == all;
            for (int open = all & ~(columns | left | right); open; open &= open - 1) {
                int bit = open & -open;
                search(columns | bit, (left | bit) << 1, (right | bit) >> 1);
            }
        };
        search(0, 0, 0);
        return total;
    }
};
