// want: wrong-answer n=2 attack
class Solution {
    public List<List<String>> solveNQueens(int n) {
        char[][] board = new char[n][n];
        for (char[] row : board) Arrays.fill(row, '.');
        List<List<String>> result = new ArrayList<>();
        fill(board, 0, result);
        return result;
    }

    private void fill(char[][] board, int row, List<List<String>> result) {
        if (row == board.length) {
            List<String> rows = new ArrayList<>();
            for (char[] r : board) rows.add(new String(r));
            result.add(rows);
            return;
        }
        for (int col = 0; col < board.length; col++) {
            if (safe(board, row, col)) {
                board[row][col] = 'Q';
                fill(board, row + 1, result);
                board[row][col] = '.';
            }
        }
    }

    private boolean safe(char[][] board, int row, int col) {
        for (int i = 0; i < row; i++) {
            int d = Math.abs(col - i);
            if (board[i][col] == 'Q') return false;
            if (board[i][col - d] == 'Q') return false;
            if (board[i][col + d] == 'Q') return false;
        }
        return true;
    }
}
