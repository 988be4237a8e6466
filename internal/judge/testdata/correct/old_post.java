package com.example.queens;

import java.util.ArrayList;

/* Les huit dames ♛. This is not a public class Other. */
public final class Solution {
    private static class Node {
        final int col;
        final Node above;
        Node(int col, Node above) { this.col = col; this.above = above; }
    }

    public static List<String[]> solveNQueens(int n) {
        List<String[]> found = new ArrayList<>();
        solveNQueens(n, 0, null, found);
        System.out.print(found.size() + " found");
        return found;
    }

    private static void solveNQueens(int n, int row, Node last, List<String[]> found) {
        if (row == n) {
            found.add(Stream.iterate(last, Objects::nonNull, q -> q.above).map(q -> Rows.draw(n, q.col)).toArray(String[]::new));
            return;
        }
        next:
        for (int col = 0; col < n; col++) {
            int distance = 1;
            for (Node q = last; q != null; q = q.above, distance++) {
                if (q.col == col || Math.abs(q.col - col) == distance) continue next;
            }
            solveNQueens(n, row + 1, new Node(col, last), found);
        }
    }
}

class Rows {
    static String draw(int n, int col) { return ".".repeat(col) + "Q" + ".".repeat(n - col - 1); }
}

public class Main {
    public static void main(String[] args) {
        Solution.solveNQueens(new Scanner(System.in).nextInt());
    }
}
