// want: runtime-error n=1 exit
class Solution {
    public int totalNQueens(int n) throws Exception {
        System.exit(3); // the error
        return 1;
    }
}
