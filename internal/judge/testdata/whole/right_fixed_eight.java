// want: accepted
class Main {
    static final int N = 8;
    static int[] at = new int[N];

    static void place(int row) {
        if (row == N) {
            for (int c : at) System.out.println("0 ".repeat(c) + "1" + " 0".repeat(N - c - 1));
            System.out.println();
            return;
        }
        for (int col = 0; col < N; col++) {
            int r = 0;
            while (r < row && at[r] != col && Math.abs(at[r] - col) != row - r) r++;
            if (r < row) continue;
            at[row] = col;
            place(row + 1);
        }
    }

    public static void main(String[] args) {
        place(0);
    }
}
