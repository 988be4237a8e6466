// want: time-limit n=1 time
class Solution {
    public int totalNQueens(int n) throws Exception {
        while (true) n++;
    }
}
