// want: runtime-error n=1 crash reads-input
class Solution {
    public int totalNQueens(int n) throws Exception {
        return new Scanner(System.in).nextInt(); // the error
    }
}
