// want: compile-error compile
class Solution {
    static int total;

public:
    int totalNQueens(int n) {
        return total += n;
    }
};
