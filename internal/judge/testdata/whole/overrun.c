// want: runtime-error n=4 crash
#include <stdio.h>

int counts[4] = {1, 1, 0, 0};

int main(void) {
    int n;
    scanf("%d", &n);
    printf("%d\n", counts[n]); // the error
}
