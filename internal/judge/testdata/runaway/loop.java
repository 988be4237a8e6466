// want: time-limit n=1 time stuck
class Solution {
    public int totalNQueens(int n) throws Exception {
        while (true) n++;
    }
}
