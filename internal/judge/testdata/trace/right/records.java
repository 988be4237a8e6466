import java.util.*;

public class Main {
    record Queen(int row, int column) {}

    static int n;
    static final Deque<Queen> placed = new ArrayDeque<>();

    public static void main(String[] args) {
        n = new Scanner(System.in).nextInt();
        System.out.println("Total: " + count(0));
    }

    static int count(int row) {
        if (row == n) return 1;
        int total = 0;
        for (int c = 0; c < n; c++) {
            Queen next = new Queen(row, c);
            if (placed.stream().anyMatch(q -> q.column == next.column || Math.abs(q.column - next.column) == row - q.row)) continue;
            placed.push(next);
            total += count(row + 1);
            placed.pop();
        }
        return total;
    }
}
