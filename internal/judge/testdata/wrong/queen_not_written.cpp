// want: wrong-answer n=1 queens queen-not-written
void place(vector<int> queens, vector<string>& board, vector<vector<string>>& found) {
    int row = queens.size(), n = board.size();
    if (row == n) return found.push_back(board);
    for (int column = 0; column < n; column++) {
        bool safe = true;
        for (int r = 0; r < row; r++) safe = safe && queens[r] != column && abs(queens[r] - column) != row - r;
        if (!safe) continue;
        auto squares = board[row];
        squares[column] = 'Q';
        queens.push_back(column);
        place(queens, board, found);
        queens.pop_back();
    }
}

vector<vector<string>> solveNQueens(int n) {
    vector<string> board(n, string(n, '.'));
    vector<vector<string>> found;
    place({}, board, found);
    return found;
}
