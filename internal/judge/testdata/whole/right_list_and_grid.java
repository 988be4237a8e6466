// want: accepted
import java.util.Arrays;
import java.util.Scanner;

class Main {
    static void place(int[] at, int row) {
        int n = at.length;
        if (row == n) {
            System.out.println(Arrays.toString(at));
            for (int c : at) System.out.println(". ".repeat(c) + "Q" + " .".repeat(n - c - 1));
            System.out.println();
            return;
        }
        for (int col = 0; col < n; col++) {
            boolean ok = true;
            for (int r = 0; r < row; r++) ok &= at[r] != col && Math.abs(at[r] - col) != row - r;
            if (ok) {
                at[row] = col;
                place(at, row + 1);
            }
        }
    }

    public static void main(String[] args) {
        place(new int[new Scanner(System.in).nextInt()], 0);
    }
}
