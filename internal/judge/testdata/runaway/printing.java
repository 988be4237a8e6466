// want: time-limit n=1 output
class Solution {
    public int totalNQueens(int n) throws Exception {
        while (true) System.err.println(".".repeat(200));
    }
}
