#include <bits/stdc++.h>
using namespace std;
#define int long long
#define endl '\n'

static const auto fast = [] { ios::sync_with_stdio(false); cin.tie(nullptr); return 0; }();

struct Solution {
    vector<vector<string>> solveNQueens(int n);
};

vector<vector<string>> Solution::solveNQueens(int n) {
    cout << "n is " << n << endl;
    auto* found = new vector<vector<string>>;  // never freed
    vector<string> board(n, string(n, '.'));
    function<void(int, int, int, int)> go = [&](int row, int cols, int left, int right) {
        if (row == n) return found->push_back(board);
        for (int c = 0; c < n; c++) {
            int bit = 1 << c;
            if (bit & (cols | left | right)) continue;
            board[row][c] = 'Q';
            go(row + 1, cols | bit, (left | bit) << 1, (right | bit) >> 1);
            board[row][c] = '.';
        }
    };
    go(0, 0, 0, 0);
    return *found;
}

signed main() {
    int n;
    cin >> n;
    cout << Solution().solveNQueens(n).size() << endl;
}
