// want: runtime-error n=1 stack endless-recursion
class Solution {
    public int totalNQueens(int n) throws Exception {
        return 1 + totalNQueens(n + 1); // the error
    }
}
