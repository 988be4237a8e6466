import java.util.*;

class Solution {
    public List<List<String>> solveNQueens(int n) {
        char[][] b = new char[n][n];
        for (char[] r : b) Arrays.fill(r, '.');
        List<List<String>> all = new ArrayList<>();
        fillColumn(b, 0, all);
        return all;
    }

    void fillColumn(char[][] b, int col, List<List<String>> all) {
        if (col == b.length) {
            List<String> rows = new ArrayList<>();
            for (char[] r : b) rows.add(String.valueOf(r));
            all.add(rows);
            return;
        }
        for (int row = 0; row < b.length; row++) {
            if (clearLeft(b, row, col)) {
                b[row][col] = 'Q';
                fillColumn(b, col + 1, all);
                b[row][col] = '.';
            }
        }
    }

    boolean clearLeft(char[][] b, int row, int col) {
        for (int d = 1; d <= col; d++) {
            if (b[row][col - d] == 'Q') return false;
            if (row - d >= 0 && b[row - d][col - d] == 'Q') return false;
            if (row + d < b.length && b[row + d][col - d] == 'Q') return false;
        }
        return true;
    }
}
