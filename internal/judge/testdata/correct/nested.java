public class NQueensII {
    public static void main(String[] args) {
        System.out.println(new NQueensII().new Solution().totalNQueens(8));
    }

    class Solution {
        private int total;

        public int totalNQueens(int n) {
            place((1 << n) - 1, 0, 0, 0);
            return total;
        }

        private void place(int full, int cols, int left, int right) {
            if (cols == full) total++;
            for (int free = full & ~(cols | left | right); free != 0; free &= free - 1) {
                int bit = Integer.lowestOneBit(free);
                place(full, cols | bit, (left | bit) << 1, (right | bit) >> 1);
            }
        }
    }
}
