// want: runtime-error n=1 memory
class Solution {
    public int totalNQueens(int n) throws Exception {
        List<int[]> boards = new ArrayList<>();
        while (true) boards.add(new int[100000]);
    }
}
