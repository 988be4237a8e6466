#include <algorithm>
#include <iostream>
#include <vector>

int count, size;  // names that std has too

class Solution {
    static void place(std::vector<int>& queens) {
        int row = queens.size();
        count += row == size;
        for (int col = 0; col < size; col++) {
            int r = 0;
            if (std::any_of(queens.begin(), queens.end(), [&](int q) { return q == col || std::abs(q - col) == row - r++; })) continue;
            queens.push_back(col);
            place(queens);
            queens.pop_back();
        }
    }

public:
    static int totalNQueens(int n) {
        std::vector<int> queens;
        count = 0, size = n;
        place(queens);
        return count;
    }
};

int main() { std::cout << Solution::totalNQueens(8) << "\n"; }
