// want: accepted
#include <stdio.h>
#include <stdlib.h>

static int n, shown, at[20];

static void place(int row) {
    if (row == n) {
        printf("\nBoard #%d:\n", ++shown);
        for (int k = 0; k < n * n; k++)
            printf("%c\t%s", at[k / n] == k % n ? 'Q' : '*', k % n == n - 1 ? "\n" : "");
        return;
    }
    for (int col = 0; col < n; col++) {
        int clash = 0;
        for (int r = 0; r < row; r++) clash |= at[r] == col || abs(at[r] - col) == row - r;
        if (clash) continue;
        at[row] = col;
        place(row + 1);
    }
}

int main(void) {
    printf("Board size?\n");
    if (scanf("%d", &n) != 1) return 1;
    place(0);
    printf("\nSolutions in all=%d\n", shown);
    return 0;
}
