// want: accepted
#include <cstdlib>
#include <iostream>
using namespace std;

int n, total, at[20];

void place(int row) {
    if (row > n) {
        total++;
        for (int r = 1; r <= n; r++) cout << at[r] << (r < n ? " " : "\n");
        return;
    }
    for (int col = 1; col <= n; col++) {
        int r = 1;
        while (r < row && at[r] != col && abs(at[r] - col) != row - r) r++;
        if (r < row) continue;
        at[row] = col;
        place(row + 1);
    }
}

int main() {
    cin >> n;
    place(1);
    cout << total << endl;
}
