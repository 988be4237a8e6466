// want: accepted
#include <stdio.h>
#include <stdlib.h>

int at[20];

int count(int row, int n) {
    int col, r, total = 0;
    if (row == n) return 1;
    for (col = 0; col < n; col++) {
        for (r = 0; r < row; r++)
            if (at[r] == col || abs(at[r] - col) == row - r) break;
        if (r < row) continue;
        at[row] = col;
        total += count(row + 1, n);
    }
    return total;
}

void main() {
    int n;
    scanf("%d", &n);
    printf("%d\n", count(0, n));
}
