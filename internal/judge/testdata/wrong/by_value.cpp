// want: wrong-answer n=1 missing result-passed-by-value
class Solution {
public:
    vector<vector<string>> solveNQueens(int n) {
        vector<string> board(n, string(n, '.'));
        vector<int> cols(n), up(2 * n), down(2 * n);
        vector<vector<string>> result;
        solve(0, board, cols, up, down, result);
        return result;
    }

private:
    void solve(int row, vector<string>& board, vector<int>& cols, vector<int>& up, vector<int>& down, vector<vector<string>> result) {
        int n = board.size();
        if (row == n) {
            result.push_back(board);
            return;
        }
        for (int col = 0; col < n; col++) {
            int a = row + col, b = row - col + n;
            if (cols[col] || up[a] || down[b]) continue;
            cols[col] = up[a] = down[b] = 1;
            board[row][col] = 'Q';
            solve(row + 1, board, cols, up, down, result);
            board[row][col] = '.';
            cols[col] = up[a] = down[b] = 0;
        }
    }
};
