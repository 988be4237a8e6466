import java.util.*;

class Solution {
    public List<List<String>> solveNQueens(int n) {
        List<List<String>> result = new ArrayList<>();
        int[] pos = new int[n];
        Arrays.fill(pos, -1);
        int row = 0;
        while (row >= 0) {
            do {
                pos[row]++;
            } while (pos[row] < n && clashes(pos, row));
            if (pos[row] == n) {
                pos[row] = -1;
                row--;
            } else if (row == n - 1) {
                List<String> board = new ArrayList<>();
                for (int c : pos) board.add(".".repeat(c) + "Q" + ".".repeat(n - c - 1));
                result.add(board);
            } else {
                row++;
            }
        }
        return result;
    }

    private boolean clashes(int[] pos, int row) {
        for (int r = 0; r < row; r++)
            if (pos[r] == pos[row] || Math.abs(pos[r] - pos[row]) == row - r) return true;
        return false;
    }
}
