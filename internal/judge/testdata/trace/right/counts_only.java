class Solution {
    private int[][] attacks;

    public int totalNQueens(int n) {
        attacks = new int[n][n];
        return count(0, n);
    }

    private int count(int row, int n) {
        if (row == n) return 1;
        int total = 0;
        for (int col = 0; col < n; col++) {
            if (attacks[row][col] == 0) {
                update(row, col, n, 1);
                total += count(row + 1, n);
                update(row, col, n, -1);
            }
        }
        return total;
    }

    private void update(int row, int col, int n, int by) {
        for (int r = row + 1; r < n; r++) {
            int d = r - row;
            attacks[r][col] += by;
            if (col - d >= 0) attacks[r][col - d] += by;
            if (col + d < n) attacks[r][col + d] += by;
        }
    }
}
